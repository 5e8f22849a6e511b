package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// TestInstall takes the judge as users get it, and uses it with no Go and no checkout.
func TestInstall(t *testing.T) {
	if os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("it compiles everything twice; set JUDGE_TEST_ALL=1")
	}
	need(t, "git", "gcc")
	t.Parallel()
	repo, _ := filepath.Abs("..")
	for name, script := range map[string]string{
		"archive": fmt.Sprintf(`"$REPO/.ci/release" . %s/%s && { sha256sum -c SHA256SUMS || shasum -a 256 -c SHA256SUMS; } &&
			tar -xzf judge-*.tar.gz --strip-components=1`, runtime.GOOS, runtime.GOARCH),
		"clone": `git clone -q "file://$REPO" clone && GOBIN=$PWD go install -C clone ./judge && rm -rf clone`,
	} {
		t.Run(name, func(t *testing.T) {
			bin, empty := t.TempDir(), t.TempDir()
			install := exec.Command("sh", "-c", script)
			install.Dir, install.Env = bin, append(os.Environ(), "REPO="+repo)
			if output, err := install.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			gcc, _ := exec.LookPath("gcc")
			solution, err := os.ReadFile("../problems/hungry-cat/submissions/accepted/golf.c")
			if err != nil || os.Symlink(gcc, filepath.Join(bin, "gcc")) != nil {
				t.Fatal(err)
			}
			writeFiles(t, empty, map[string]string{"a.c": string(solution)})
			run := exec.Command(filepath.Join(bin, "judge"), "run", "hungry-cat", "a.c")
			run.Dir, run.Env = empty, []string{"PATH=" + bin, "HOME=" + t.TempDir()}
			if output, err := run.CombinedOutput(); err != nil || !strings.Contains(string(output), "\nAC ") {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
}
