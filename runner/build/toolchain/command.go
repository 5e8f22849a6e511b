package toolchain

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/sandbox"
)

// values are what a command's placeholders stand for. {dir} and {scratch} are left to the sandbox.
type values struct {
	entry, standard string
	sources, flags  []string
	memory          int64
}

var sizePlaceholder = text.Regexp(`\{(memory|stack)(?:\*([0-9.]+))?(?:-([0-9]+))?\}`)

func (v values) expand(words []string) (expanded []string) {
	for _, word := range words {
		switch {
		case word == "{sources}":
			for _, source := range v.sources {
				expanded = append(expanded, harmless(source))
			}
		case word == "{entry}":
			expanded = append(expanded, harmless(v.entry))
		case word == "{flags}":
			expanded = append(expanded, v.flags...)
		case strings.Contains(word, "{memory") || strings.Contains(word, "{stack"):
			word = sizePlaceholder().ReplaceAllStringFunc(word, v.mebibytes)
			fallthrough
		default:
			expanded = append(expanded, strings.ReplaceAll(strings.ReplaceAll(word, "{standard}", v.standard), "{entry}", v.entry))
		}
	}
	return expanded
}

// harmless keeps a file's name from being read as an option or a file of options.
func harmless(file string) string {
	if strings.HasPrefix(file, "-") || strings.HasPrefix(file, "@") {
		return "./" + file
	}
	return file
}

func (v values) mebibytes(placeholder string) string {
	match, size := sizePlaceholder().FindStringSubmatch(placeholder), v.memory
	if match[1] == "stack" {
		size = min(size, sandbox.MaxStack)
	}
	factor, err := strconv.ParseFloat(match[2], 64)
	if err != nil {
		factor = 1
	}
	scaled := int(float64(size>>20) * factor)
	less, _ := strconv.Atoi(match[3]) // absent is 0
	return strconv.Itoa(max(1, scaled/4, scaled-less))
}

// spec describes one of a language's commands to the sandbox.
func (t *Tools) spec(l *Language, argv []string, v values) sandbox.Spec {
	if len(v.flags) > 0 && !slices.Contains(argv, "{flags}") {
		argv = slices.Insert(slices.Clone(argv), 1, "{flags}")
	}
	argv = v.expand(argv)
	if path, ok := t.Paths[argv[0]]; ok {
		argv[0] = path
	}
	env := v.expand(l.Env)
	for _, usual := range append([]string{
		"PATH=" + strings.Join(t.searchPath(l), ":"),
		"HOME={scratch}", "TMPDIR={scratch}", "LANG=C.UTF-8",
	}, t.Env...) {
		name, _, _ := strings.Cut(usual, "=")
		if !slices.ContainsFunc(env, func(set string) bool { return strings.HasPrefix(set, name+"=") }) {
			env = append(env, usual)
		}
	}
	return sandbox.Spec{Argv: argv, Env: env, Reads: slices.Clip(t.Reads)}
}

// searchPath returns the folders of a program's PATH.
func (t *Tools) searchPath(l *Language) (dirs []string) {
	for _, word := range l.Env {
		if own, ok := strings.CutPrefix(word, "PATH="); ok {
			return filepath.SplitList(own)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.Paths)) {
		dirs = append(dirs, filepath.Dir(t.Paths[name]))
	}
	return append(dirs, "/usr/local/bin", "/usr/bin", "/bin")
}
