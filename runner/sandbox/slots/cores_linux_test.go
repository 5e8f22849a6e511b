package slots

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"example.com/cpjudge/runner/sandbox"
)

func TestCoresFollowTheMask(t *testing.T) {
	const child = "JUDGE_TEST_PRINT_CORES"
	if os.Getenv(child) != "" {
		fmt.Println(Cores())
		return
	}
	coresOfChild := func(pin sandbox.Pin, maxProcs string) string {
		runtime.LockOSThread() // the child gets this thread's mask
		defer runtime.UnlockOSThread()
		defer pin.Apply()()
		cmd := exec.Command(os.Args[0], "-test.run=^TestCoresFollowTheMask$")
		cmd.Env = append(os.Environ(), child+"=1", "GOMAXPROCS="+maxProcs)
		output, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		count, _, _ := strings.Cut(string(output), "\n")
		return count
	}
	if got := coresOfChild(sandbox.Pin{On: true, CPU: sandbox.Processors()[0]}, "8"); got != "1" {
		t.Errorf("with one processor in the mask, there are %s cores", got)
	}
	if got := coresOfChild(sandbox.Pin{}, "1"); got != fmt.Sprint(Cores()) {
		t.Errorf("GOMAXPROCS=1 turns %d cores into %s", Cores(), got)
	}
}
