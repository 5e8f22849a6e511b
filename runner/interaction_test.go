package runner

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// The interactor passes the input's first word on, and wants "ok" back as many times as the second says.
const interactor = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int main(int argc, char **argv) {
	char what[99], reply[99];
	int rounds = 1;
	fscanf(fopen(argv[1], "r"), "%%s %%d", what, &rounds);
	if (!strcmp(what, "buggy")) abort();
	if (!strcmp(what, "slow")) while (clock() < CLOCKS_PER_SEC / 2) {}
	if (strstr(what, "slow-to-reject")) return puts(what), fflush(stdout), scanf("%%98s", reply), usleep(400000), %[2]d;
	if (!strcmp(what, "closes")) return puts(what), fclose(stdout), scanf("%%98s", reply) == 1 ? %[1]d : %[2]d;
	if (!strcmp(what, "player-closes")) {
		puts(what), fflush(stdout);
		while (scanf("%%98s", reply) == 1) {}
		return puts("bye"), %[1]d;
	}
	if (!strcmp(what, "flood")) {
		for (int i = 0; i < 2000; i++) puts(what), fflush(stdout), scanf("%%98s", reply), usleep(10000);
		return %[2]d;
	}
	while (rounds--) {
		puts(what), fflush(stdout);
		if (scanf("%%98s", reply) != 1) return fputs("no reply", stderr), %[2]d;
		if (strcmp(reply, "ok")) return puts("-1"), fflush(stdout), fprintf(stderr, "bad guess %%s", reply), %[2]d;
	}
	return %[1]d;
}`

const player = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
	alarm(20);
	for (char what[99]; scanf("%98s", what) == 1; fflush(stdout)) {
		if (!strcmp(what, "crash-first")) abort();
		if (!strcmp(what, "wrong-then-crash")) puts("7"), fflush(stdout), scanf("%98s %98s", what, what), abort();
		if (!strcmp(what, "wrong-then-exit")) return puts("7"), fflush(stdout), scanf("%98s", what);
		if (!strcmp(what, "wrong-then-hang")) puts("7"), fflush(stdout), pause();
		if (!strcmp(what, "right-then-crash")) puts("ok"), fflush(stdout), abort();
		if (!strcmp(what, "never-flush")) puts("ok"), scanf("%98s", what);
		if (!strcmp(what, "slow-to-reject")) puts("7"), fflush(stdout), abort();
		if (!strcmp(what, "lingers-slow-to-reject")) puts("7"), fclose(stdout), usleep(300000), abort();
		if (!strcmp(what, "lingers")) fclose(stdout), getchar(), getchar(), usleep(300000), abort();
		if (!strcmp(what, "closes")) while (getchar() != EOF) {}
		if (!strcmp(what, "player-closes")) return fclose(stdout), scanf("%98s", what) != 1;
		if (!strcmp(what, "never-read") || !strcmp(what, "flood")) for (int i = 0; i < 50000000; i++) puts("ok");
		puts(strcmp(what, "peek") || access("input", F_OK) ? "ok" : "seen");
	}
}`

func TestInteraction(t *testing.T) {
	t.Parallel()
	for protocol, statuses := range map[string][]any{"testlib": {0, 1}, "icpc": {42, 43}} {
		for wiring, first := range map[string]string{"relayed": "fine 3", "direct": "fine 30000"} { // a long dialogue changes how later ones are wired
			t.Run(protocol+"/"+wiring, func(t *testing.T) {
				t.Parallel()
				r := newRunner(t, Options{Jobs: 8}) // most of these wait
				referee := source("interactor.c", fmt.Sprintf(interactor, statuses...))
				program := build(t, r, problemOf(), source("player.c", player))
				for _, test := range []struct {
					input   string
					times   int
					verdict problem.Verdict
					says    string // in the message or the dialogue
				}{
					{first, 1, "AC", ""},
					{"peek", 1, "AC", ""},
					{"wrong-then-crash", 100, "WA", "bad guess 7"},
					{"wrong-then-exit", 20, "WA", "bad guess 7"},
					{"slow", 1, "AC", ""},
					{"wrong-then-hang", 1, "WA", "< wrong-then-hang\n> 7"},
					{"crash-first", 100, "RE", "SIGABRT"},
					{"right-then-crash", 10, "RE", "SIGABRT"},
					{"never-flush", 1, "TLE", "flush after each line, and read every reply< never-flush"},
					{"never-read 100000000", 1, "TLE", "read every reply"},
					{"slow-to-reject", 1, "WA", "> 7"},
					{"lingers-slow-to-reject", 1, "WA", "> 7"},
					{"lingers", 1, "RE", "SIGABRT"},
					{"closes", 1, "AC", ""},
					{"player-closes", 1, "AC", ""},
					{"flood", 1, "TLE", "more lines than the interactor could answer"},
					{"buggy", 1, "JE", "the interactor interactor.c was killed by SIGABRT"},
				} {
					p := problemOf(slices.Repeat([]string{test.input}, test.times)...)
					p.Protocol, p.Kind = protocol, kind.Keys{Interactor: referee}.Kind(protocol)
					if test.verdict == problem.TLE || test.input == "slow" {
						p.Limits.Wall = 250 * time.Millisecond
					}
					for i, got := range judge(t, r, p, program) {
						if got.Verdict != test.verdict || !strings.Contains(got.Message+got.Dialogue, test.says) {
							t.Errorf("%s, run %d: %s %q %q; want %s", test.input, i, got.Verdict, got.Message, got.Dialogue, test.verdict)
							break
						}
					}
				}
			})
		}
	}
}

func TestALongInteractionShowsItsDialogueOnlyIfItFailsAgain(t *testing.T) {
	t.Parallel()
	r := newRunner(t, Options{})
	p := problemOf("fine 30000")
	p.Limits.Time = time.Minute // a busy machine makes each exchange dear
	p.Kind = problem.Interactive{Interactor: source("interactor.c", fmt.Sprintf(interactor, 0, 1))}
	// Its output and its input are two pipes either way, but only a direct output is locked.
	const player = `#include <stdio.h>
#include <string.h>
int isDirect(void) {
	char line[99];
	for (FILE *f = fopen("/proc/self/fdinfo/1", "r"); fgets(line, sizeof line, f);) if (strstr(line, "FLOCK")) return 1;
	return 0;
}
int main(void) {
	char what[99];
	for (int i = 0; scanf("%%98s", what) == 1; i++) puts(i == 29000 && (%s) ? "late" : "ok"), fflush(stdout);
}`
	for _, test := range []struct {
		fails    string
		options  JudgeOptions
		dialogue string
	}{
		{"1", JudgeOptions{}, "< fine\n> late\n< -1"},
		{"1", JudgeOptions{NoDialogue: true}, ""},
		{"isDirect()", JudgeOptions{}, ""},
	} {
		if runtime.GOOS != "linux" && test.fails != "1" {
			continue
		}
		report, err := r.Load(p).Judge(t.Context(), build(t, r, p, source("player.c", fmt.Sprintf(player, test.fails))), test.options)
		if err != nil {
			t.Fatal(err)
		}
		got := report.Results[0]
		if got.Verdict != problem.WA || !strings.Contains(got.Dialogue, test.dialogue) || (got.Dialogue == "") != (test.dialogue == "") {
			t.Errorf("%+v: got %s %q with the dialogue %q", test, got.Verdict, got.Message, got.Dialogue)
		}
	}
}
