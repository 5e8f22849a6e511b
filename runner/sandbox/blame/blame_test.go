package blame

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"example.com/cpjudge/runner/sandbox"
)

func TestOf(t *testing.T) {
	type usage = sandbox.Usage
	type conditions = sandbox.Conditions
	killed, terminated, segfault := usage{Signal: unix.SIGKILL}, usage{Signal: unix.SIGTERM}, usage{Signal: unix.SIGSEGV}
	stopped := usage{Hit: sandbox.Wall, Conditions: conditions{Stopped: true}}
	paused := usage{Hit: sandbox.Wall, Conditions: conditions{Paused: 5 * time.Second}}
	cc1Killed := usage{Exit: 1, Stderr: []byte("g++: fatal error: Killed signal terminated program cc1plus")}
	smallStack := []sandbox.Ulimit{{Resource: unix.RLIMIT_STACK, Name: "the stack", Flag: "s", Value: 8 << 20}}
	littleMemory := []sandbox.Ulimit{{Resource: unix.RLIMIT_AS, Name: "virtual memory", Flag: "v", Value: 1 << 30}}
	for name, test := range map[string]struct {
		run   Run // its owner is the submission, unless it says otherwise
		party Party
		rerun bool
		cause string
	}{
		"a clean exit":              {run: Run{}, party: Nobody},
		"cancelled":                 {run: Run{Usage: usage{Hit: sandbox.Cancelled, Signal: unix.SIGKILL}}, party: Nobody},
		"an exit status":            {run: Run{Usage: usage{Exit: 3}}, party: Submission},
		"a fault signal":            {run: Run{Usage: segfault}, party: Submission},
		"abort":                     {run: Run{Usage: usage{Signal: unix.SIGABRT}}, party: Submission},
		"killed at a limit":         {run: Run{Usage: usage{Hit: sandbox.Memory, Signal: unix.SIGKILL}}, party: Submission},
		"idle":                      {run: Run{Usage: usage{Hit: sandbox.Wall, Signal: unix.SIGKILL}}, party: Submission},
		"a checker's status":        {run: Run{Usage: usage{Exit: 1}, Owner: Problem}, party: Nobody},
		"a checker's crash":         {run: Run{Usage: segfault, Owner: Problem}, party: Problem},
		"a checker's hang":          {run: Run{Usage: usage{Hit: sandbox.Wall}, Owner: Problem}, party: Problem},
		"a checker killed":          {run: Run{Usage: killed, Owner: Problem}, party: Machine, rerun: true},
		"killed":                    {run: Run{Usage: killed}, party: Machine, rerun: true, cause: "SIGKILL"},
		"killed again":              {run: Run{Usage: killed, Earlier: []usage{killed}}, party: Submission},
		"killed another way":        {run: Run{Usage: killed, Earlier: []usage{terminated}}, party: Machine, rerun: true},
		"a new signal each time":    {run: Run{Usage: killed, Earlier: []usage{terminated, {Signal: unix.SIGUSR1}, {Signal: unix.SIGINT}}}, party: Submission},
		"a JVM terminated":          {run: Run{Usage: usage{Exit: 143}}, party: Machine, rerun: true, cause: "SIGTERM"},
		"stopped":                   {run: Run{Usage: stopped}, party: Machine, rerun: true, cause: "SIGSTOP"},
		"stopped again":             {run: Run{Usage: stopped, Earlier: []usage{stopped}}, party: Submission},
		"the machine paused":        {run: Run{Usage: paused}, party: Machine, rerun: true, cause: "paused"},
		"overloaded":                {run: Run{Usage: usage{Hit: sandbox.Wall, Conditions: conditions{Overloaded: true}}}, party: Machine, cause: "too busy"},
		"a full disk":               {run: Run{Usage: usage{Exit: 1, Conditions: conditions{DiskFull: true}}}, party: Machine, cause: "TMPDIR"},
		"a small stack met":         {run: Run{Usage: segfault, Ulimits: smallStack}, party: Machine, cause: "ulimit -Hs"},
		"a small stack not met":     {run: Run{Usage: usage{Hit: sandbox.CPU}, Ulimits: smallStack}, party: Submission},
		"little address space":      {run: Run{Usage: usage{Hit: sandbox.CPU}, Ulimits: littleMemory}, party: Machine, cause: "ulimit -Hv"},
		"a syntax error there":      {run: Run{Usage: usage{Exit: 1}, Compiler: true, Ulimits: littleMemory}, party: Submission},
		"part of a compiler killed": {run: Run{Usage: cc1Killed, Compiler: true}, party: Machine, rerun: true},
		"a compiler killed again":   {run: Run{Usage: killed, Compiler: true, Earlier: []usage{killed}}, party: Machine, cause: "want of memory"},
	} {
		if test.run.Owner == Nobody {
			test.run.Owner = Submission
		}
		got := Of(test.run)
		if got.Party != test.party || got.Rerun != test.rerun || (got.Cause != nil) != (test.party == Machine) {
			t.Errorf("%s: got %+v, want party %d and rerun %t", name, got, test.party, test.rerun)
		} else if test.cause != "" && !strings.Contains(got.Cause.Error(), test.cause) {
			t.Errorf("%s: the cause is %q, want one with %q", name, got.Cause, test.cause)
		}
	}
}
