package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// A peer judges the thousand cases with some workers. Its set-up is not timed; the judge's is.
type peer func(w bench, workers int) (run func() float64)

// BenchmarkPeers runs other judges side by side with this one, each if it is there.
func BenchmarkPeers(b *testing.B) {
	w := newBench(b)
	w.tinyCases(1000)
	for name, other := range map[string]peer{"isolate": isolate, "go-judge": goJudge, "oj": oj} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/workers=%d", name, workers), func(b *testing.B) {
				w := bench{b, w.dir}
				w.versus(func() float64 { return w.time("./judge", "run", "n1000", "sum", "-j", fmt.Sprint(workers)) }, other(w, workers))
			})
		}
	}
}

func (w bench) skipWithout(tool string) {
	if _, err := exec.LookPath(tool); err != nil {
		w.Skip(tool, " is not installed")
	}
}

// drive times a thousand runs through a sandbox that has no judge of its own, checking each output.
func (w bench) drive(workers int, run func(worker int, input string) (string, error)) func() float64 {
	return func() float64 {
		start := time.Now()
		var group errgroup.Group
		for worker := range workers {
			group.Go(func() error {
				for i := worker; i < 1000; i += workers {
					if output, err := run(worker, fmt.Sprintln(i, 1)); err != nil || output != fmt.Sprintln(i+1) {
						return fmt.Errorf("case %d gave %q, %v", i, output, err)
					}
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			w.Fatal(err)
		}
		return time.Since(start).Seconds() * 1000
	}
}

func isolate(w bench, workers int) func() float64 {
	w.skipWithout("isolate")
	for worker := range workers {
		id := fmt.Sprint("--box-id=", worker)
		box, err := exec.Command("isolate", id, "--init").Output()
		if err != nil {
			w.Fatal(err)
		}
		w.Cleanup(func() { w.time("isolate", id, "--cleanup") })
		w.time("cp", "sum", filepath.Join(strings.TrimSpace(string(box)), "box"))
	}
	return w.drive(workers, func(worker int, input string) (string, error) {
		cmd := exec.Command("isolate", fmt.Sprint("--box-id=", worker), "--silent", "--time=1", "--wall-time=3", "--mem=262144", "--run", "sum")
		cmd.Stdin = strings.NewReader(input)
		output, err := cmd.Output()
		return string(output), err
	})
}

func goJudge(w bench, workers int) func() float64 {
	port := os.Getenv("GO_JUDGE_PORT")
	if port == "" {
		w.Skip("GO_JUDGE_PORT does not name a go-judge server on this machine")
	}
	type object = map[string]any
	run := func(command object) (result struct{ Files, FileIDs map[string]string }, err error) {
		command["cpuLimit"], command["memoryLimit"], command["procLimit"] = int64(1e9), 256<<20, 50
		body, _ := json.Marshal(object{"cmd": []object{command}})
		response, err := http.Post("http://127.0.0.1:"+port+"/run", "application/json", bytes.NewReader(body))
		if err != nil {
			return result, err
		}
		defer response.Body.Close()
		err = json.NewDecoder(response.Body).Decode(&[]any{&result})
		return result, err
	}
	files := func(input string) []object {
		return []object{{"content": input}, {"name": "stdout", "max": 1000}, {"name": "stderr", "max": 1000}}
	}
	built, err := run(object{"args": []string{"/usr/bin/gcc", "-O2", "-static", "-o", "sum", "sum.c"}, "env": []string{"PATH=/usr/bin:/bin"},
		"files": files(""), "copyIn": object{"sum.c": object{"content": addsTwo}}, "copyOutCached": []string{"sum"}})
	if err != nil || built.FileIDs["sum"] == "" {
		w.Fatal(built, err)
	}
	return w.drive(workers, func(_ int, input string) (string, error) {
		result, err := run(object{"args": []string{"sum"}, "files": files(input), "copyIn": object{"sum": object{"fileId": built.FileIDs["sum"]}}})
		return result.Files["stdout"], err
	})
}

func oj(w bench, workers int) func() float64 {
	w.skipWithout("oj")
	for i := range 1000 {
		writeFiles(w, w.dir, map[string]string{fmt.Sprintf("test/%d.in", i): fmt.Sprintln(i, 1), fmt.Sprintf("test/%d.out", i): fmt.Sprintln(i + 1)})
	}
	argv := []string{"oj", "test", "--command", "./sum", "--tle", "1"}
	if workers > 1 {
		argv = append(argv, "--jobs", fmt.Sprint(workers))
	}
	return func() float64 { return w.time(argv...) }
}
