package toolchain

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/sandbox"
)

// shebang returns the words of a script's #! line, however the file was saved; nil if there is none.
func shebang(content []byte) []string {
	const maxLine = 512 // the kernel reads 256 bytes, which are twice that in UTF-16
	line, _, _ := bytes.Cut(text.Clean(content[:min(len(content), maxLine)]), []byte("\n"))
	command, ok := strings.CutPrefix(string(line), "#!")
	if !ok {
		return nil
	}
	return append([]string{}, strings.Fields(command)...)
}

// cleanScript undoes an editor's BOM and CRLF, with which no script starts. A
// script whose first line is sound keeps its bytes, as it may carry binary data.
func cleanScript(content []byte) []byte {
	line, _, _ := bytes.Cut(content, []byte("\n"))
	sound := bytes.HasPrefix(line, []byte("#!")) && !bytes.HasSuffix(line, []byte("\r"))
	if sound || shebang(content) == nil {
		return content
	}
	return text.Clean(content)
}

// cannotStart says why an interpreter would refuse the recipe's program, or returns "".
// No step of a build would find these faults. A missing interpreter is not the source's, and so is an error.
func (b *Builder) cannotStart(r *Recipe) (failure string, err error) {
	scripts := map[string][]string{driverExecutable: {r.Entry}, driverScript: {"build", "run"}}
	for _, script := range scripts[r.Language.Driver] {
		if failure, err := b.checkInterpreter(r, script); failure != "" || err != nil {
			return failure, err
		}
	}
	return "", nil
}

func (b *Builder) checkInterpreter(r *Recipe, script string) (failure string, err error) {
	words := shebang(r.Files[script])
	if len(words) == 0 {
		return "", nil
	}
	if line, _, _ := bytes.Cut(r.Files[script], []byte("\n")); bytes.ContainsRune(line, '\r') {
		return script + " ends its lines with CR alone; save it with LF or CRLF line ends", nil
	}
	interpreter, places := words[0], []string{words[0]}
	if filepath.Base(interpreter) == "env" && len(words) == 2 && !strings.ContainsAny(words[1], "/=-") {
		interpreter, places = words[1], nil
		for _, dir := range r.tools.searchPath(r.Language) {
			places = append(places, filepath.Join(dir, interpreter))
		}
	}
	for _, place := range places {
		if _, err := exec.LookPath(place); err == nil && b.shows(r.tools, place) {
			return "", nil
		}
	}
	const message = "%s starts with #! and names %s, which is not installed where programs can see it"
	return "", text.Errorf(ErrMissing, message, script, interpreter)
}

// shows reports whether a program built with these tools can read path.
func (b *Builder) shows(tools *Tools, path string) bool {
	path = filepath.Clean(path)
	holds := func(shown string) bool { return strings.HasPrefix(path+"/", filepath.Clean(shown)+"/") }
	if sandbox.AlwaysShows(path) || slices.ContainsFunc(tools.Reads, holds) {
		return true
	}
	level, _ := b.Pool.Level()
	return level == sandbox.None
}
