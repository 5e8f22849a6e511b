package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cpjudge/judge/internal/record"
)

// slurmShards is the number in the manual's script.
const slurmShards = 20

// slowDouble takes two seconds over each case. From the fifth on it shows a name, by which time some case has ended.
const slowDouble = `#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(void) {
	int n;
	scanf("%d", &n);
	if (n > 4) prctl(PR_SET_NAME, "NAME");
	sleep(2);
	printf("%d\n", 2 * n);
}`

// TestSlurm runs the scripts of the manual on a real Slurm, and stops tasks while they are judging.
func TestSlurm(t *testing.T) {
	if os.Getenv("JUDGE_TEST_SLURM") == "" {
		t.Skip("it starts Slurm's daemons; set JUDGE_TEST_SLURM=1")
	}
	if message, _ := lacking("slurmctld", "slurmd", "sbatch", "munged", "ss", "gcc", "python3"); message != "" {
		t.Fatal(message)
	} else if os.Geteuid() != 0 {
		t.Fatal("slurmd must be run as root")
	}
	c := startCluster(t, slurmClass(t))
	t.Log(c.run("sinfo", "--version"))

	t.Log("a task is queued again, and the merge waits for it")
	shard, task := c.submitUntilJudging("rex")
	c.run("scontrol", "requeue", task)
	eventually(t, "the task to stop", func() bool { return c.run("squeue", "--noheader", "--format=%T", "--jobs", task) == "PENDING" })
	file := fmt.Sprintf("shard-%d.json", shard)
	early := judgeIn(c.work, "grade", "--merge", file, "--csv", "marks.csv")
	if output, _ := early.CombinedOutput(); early.ProcessState.ExitCode() != int(broken) || !strings.Contains(string(output), cutShort(shard)) {
		t.Errorf("an early merge gave %v:\n%s", early.ProcessState, output)
	}
	c.awaitEmptyQueue()
	c.checkMarks(shard, "rex")
	before := c.read("marks.csv")

	t.Log("a task is cancelled, the merge is refused, and the task is submitted again")
	shard, task = c.submitUntilJudging("sue")
	c.run("scancel", task)
	c.awaitEmptyQueue()
	if log := c.read("merge.log"); !strings.Contains(log, cutShort(shard)) || c.read("marks.csv") != before {
		t.Errorf("the merge was not refused:\n%s", log)
	}
	c.run("sh", "submit.sh", fmt.Sprint("--array=", shard))
	c.awaitEmptyQueue()
	c.checkMarks(shard, "sue")
}

func cutShort(shard int) string {
	return fmt.Sprintf("shard-%d.json: it is empty or cut short; run that shard again", shard)
}

// slurmClass returns a folder with the manual's scripts, a problem, and contestants whose marks differ.
func slurmClass(t *testing.T) string {
	files := map[string]string{
		"problems.toml":       "format = 1\n[problem.double]\nscoring = 'points'\ntime_limit = '10s'\n",
		"class/typo/double.c": "int main(",
	}
	for _, b := range blocksOf(read(t, "../docs/reference/cluster.md")) {
		if b.file != "" {
			files[b.file] = b.text
		}
	}
	for n := 1; n <= 10; n++ {
		files["problems/double/cases.toml"] += fmt.Sprintf("case.c%d = { input = '%[1]d', answer = '%d' }\n", n, 2*n)
		files[fmt.Sprintf("class/upto%d/double.py", n)] = fmt.Sprintf("print(2 * min(int(input()), %d))", n)
	}
	dir := t.TempDir()
	writeFiles(t, dir, files)
	return dir
}

func (c *cluster) read(name string) string { return read(c.t, filepath.Join(c.work, name)) }

// submitUntilJudging adds a slow contestant, submits the whole array, and returns once that contestant's task is under way.
func (c *cluster) submitUntilJudging(contestant string) (shard int, task string) {
	process := fmt.Sprint(contestant, os.Getpid())
	writeFiles(c.t, c.work, map[string]string{"class/" + contestant + "/double.c": strings.Replace(slowDouble, `"NAME"`, `"`+process+`"`, 1)})
	shard = c.shardOf(contestant)
	c.run("sh", "submit.sh")
	job, _, _ := strings.Cut(c.run("squeue", "--noheader", "--name=grade.sh", "--format=%F"), "\n")
	eventually(c.t, contestant+"'s program", func() bool { return running(process) > 0 })
	return shard, fmt.Sprintf("%s_%d", job, shard)
}

func (c *cluster) shardOf(contestant string) int {
	for k := 1; k <= slurmShards; k++ {
		if strings.Contains(c.run("judge", "grade", "class", "--dry-run", "--shard", fmt.Sprintf("%d/%d", k, slurmShards)), contestant+"/") {
			return k
		}
	}
	c.t.Fatalf("%s is in no shard", contestant)
	return 0
}

// checkMarks compares the merge with a single run, which has another cache. The shard is the one that was stopped.
func (c *cluster) checkMarks(shard int, contestant string) {
	c.t.Helper()
	c.run("judge", "grade", "class", "-j", "4", "--csv", "single.csv")
	merged, single := c.read("marks.csv"), c.read("single.csv")
	if merged != single || !strings.Contains(merged, "1,"+contestant+",100,100") || !strings.Contains(merged, ",upto3,30,30") {
		c.t.Errorf("merged:\n%s\nsingle:\n%s", merged, single)
	}
	var part record.Grading
	if err := json.Unmarshal([]byte(c.read(fmt.Sprintf("shard-%d.json", shard))), &part); err != nil || part.CasesReused == 0 || part.CasesRun == 0 {
		c.t.Errorf("the shard did not go on from where it stopped: %d cases run, %d reused, %v", part.CasesRun, part.CasesReused, err)
	}
	c.t.Logf("shard-%d.log:\n%s", shard, c.read(fmt.Sprintf("shard-%d.log", shard)))
}
