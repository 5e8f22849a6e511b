package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"example.com/cpjudge/runner/files/text"
)

// Tools is a language's toolchain as installed here.
type Tools struct {
	Paths    map[string]string // of each command that the language names
	Reads    []string
	Identity []string // changes when the toolchain does
	Home     string
	Env      []string // unless the language sets the same variables
	trusted  bool     // the first command may run outside the sandbox
}

// Main returns the path of the compiler or interpreter; "" if the language has none.
func (t *Tools) Main(l *Language) string {
	if commands := l.commands(); len(commands) > 0 {
		return t.Paths[commands[0]]
	}
	return ""
}

// with returns a copy that shows further paths, and sets further variables.
func (t *Tools) with(reads []string, env ...string) *Tools {
	more := *t
	more.Reads, more.Env = slices.Concat(t.Reads, reads), slices.Concat(t.Env, env)
	return &more
}

func (l *Language) commands() (names []string) {
	for _, argv := range [][]string{l.Build, l.Link, l.ModuleBuild, l.Run} {
		if len(argv) > 0 && !strings.HasPrefix(argv[0], "{") && !slices.Contains(names, argv[0]) {
			names = append(names, argv[0])
		}
	}
	return names
}

// managers are version managers whose shims are links to themselves, and that have a command "which".
var managers = []string{"mise", "rustup"}

// locate finds the real executables behind links and version managers' shims,
// which cannot work in the sandbox and whose start-up nobody should pay for.
func locate(ctx context.Context, l *Language) (*Tools, error) {
	if err := l.widening(); err != nil {
		return nil, text.Errorf(ErrMissing, "%w", err)
	}
	own := l.trusted() // a set has no say in how a command is asked
	t := &Tools{Paths: map[string]string{}}
	var homes []string
	for i, name := range l.commands() {
		if other := BuiltIn()[l.Runtime]; other != nil && name == other.Run[0] {
			theirs, err := locate(ctx, other)
			if err != nil {
				return nil, err
			}
			t.Paths[name] = theirs.Paths[name]
			t.include(theirs)
			continue
		}
		trusted, first := l.trusts(name), t.Home
		if trusted && !t.trusted {
			first = "" // a set's folder may hold an impostor
		}
		found, err := lookPath(name, first)
		if err != nil {
			return nil, text.Errorf(ErrMissing,
				"%s needs %s, which was not found; install it, or give its path under [language.%s] in config.toml",
				l.Name, name, l.ID)
		}
		exe := resolve(found)
		if manager, _ := filepath.EvalSymlinks(exe); trusted && slices.Contains(managers, filepath.Base(manager)) {
			places, err := own.ask(ctx, manager, []string{"which", name}, "")
			if err != nil {
				return nil, err
			}
			found = append(places, found)[0]
			exe = resolve(found)
		}
		mayBeShim := (!own.marks(home(exe)) || isVirtual(found)) &&
			!strings.Contains(name, "/") && (i == 0 || home(exe) != t.Home)
		if trusted && own.Locate != nil && mayBeShim {
			places, err := own.ask(ctx, found, own.Locate, own.LocatePattern)
			if err != nil {
				return nil, err
			}
			for _, place := range places {
				inside := filepath.Join(place, "bin", name)
				if info, err := os.Stat(place); err == nil && !info.IsDir() {
					exe = place // unresolved, since a virtual environment's python is a link
				} else if len(places) == 1 && unix.Access(inside, unix.X_OK) == nil {
					exe = resolve(inside)
				} else {
					homes = append(homes, place)
				}
			}
		}
		if i == 0 {
			t.Home, t.trusted = home(exe), trusted && !isRelative(name)
		}
		t.Paths[name], homes = exe, append(homes, home(exe), home(resolve(exe)))
		t.Reads = append(t.Reads, exe)
		var info unix.Stat_t
		if err := unix.Stat(exe, &info); err != nil {
			return nil, fmt.Errorf("%s: %w", exe, err)
		}
		// Nobody can set ctime, so a compiler cannot change unnoticed.
		t.Identity = append(t.Identity, fmt.Sprint(resolve(exe), info.Size, info.Ino, info.Ctim))
	}
	userHome, _ := os.UserHomeDir()
	slices.Sort(homes)
	const usualReads = "{home}/bin {home}/lib {home}/lib64 {home}/libexec {home}/include {home}/*-linux-gnu"
	for _, pattern := range slices.Concat(l.Reads, strings.Fields(usualReads)) {
		for _, dir := range slices.Compact(append([]string{""}, homes...)) {
			if strings.Contains(pattern, "{home}") == (dir != "") && dir != userHome {
				matches, _ := filepath.Glob(strings.ReplaceAll(pattern, "{home}", dir)) // a bad pattern matches nothing
				t.Reads = append(t.Reads, matches...)
			}
		}
	}
	if dirs := libraryDirs(); dirs != nil {
		return t.with(dirs, "LD_LIBRARY_PATH="+strings.Join(dirs, ":")), nil
	}
	return t, nil
}

// include adds what another language's commands need, for a language that calls them.
func (t *Tools) include(other *Tools) {
	t.Reads, t.Identity = slices.Concat(t.Reads, other.Reads), slices.Concat(t.Identity, other.Identity)
}

// libraryDirs returns the folders of LD_LIBRARY_PATH, which some toolchains cannot start without. Programs
// may read them, so each must have a part named like lib, hold a shared library, and not hold the current folder.
func libraryDirs() (dirs []string) {
	here, _ := os.Getwd() // without it, no folder holds it
	for _, dir := range filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")) {
		dir = filepath.Clean(dir)
		shared, _ := filepath.Glob(filepath.Join(dir, "*.so*")) // a bad pattern matches nothing
		if filepath.IsAbs(dir) && strings.Contains(dir, "/lib") && shared != nil && !strings.HasPrefix(here+"/", dir+"/") {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// isRelative reports whether the current folder decides what a command is.
func isRelative(command string) bool {
	return strings.Contains(command, "/") && !filepath.IsAbs(command)
}

// lookPath prefers the command that came with the language's first one, and
// passes over ccache, which needs the user's files.
func lookPath(name, home string) (string, error) {
	if !strings.Contains(name, "/") {
		dirs := filepath.SplitList(os.Getenv("PATH"))
		if home != "" {
			dirs = slices.Insert(dirs, 0, filepath.Join(home, "bin"))
		}
		for _, dir := range dirs {
			if found, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(dir) && filepath.Base(resolve(found)) != "ccache" {
				return found, nil
			}
		}
		return "", exec.ErrNotFound
	}
	found, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(found)
}

// resolve follows links, but keeps the name if it is also in the real folder:
// clang++ is a link to clang, and tells by its name.
func resolve(path string) string {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	named := filepath.Join(filepath.Dir(real), filepath.Base(path))
	if same, err := filepath.EvalSymlinks(named); err == nil && same == real {
		return named
	}
	return real
}

// home returns the prefix that an executable is installed under; "" if it stands alone.
func home(exe string) string {
	if dir := filepath.Dir(exe); filepath.Base(dir) == "bin" {
		return filepath.Dir(dir)
	}
	return ""
}

func (l *Language) marks(home string) bool {
	if l.Marker == "" || home == "" {
		return false
	}
	found, _ := fs.Glob(os.DirFS(home), l.Marker) // a bad pattern matches nothing
	return found != nil
}

// isVirtual reports whether a command is in a virtual environment of Python's, which following its link would leave.
func isVirtual(command string) bool { return exists(filepath.Join(home(command), "pyvenv.cfg")) }

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// ask has a command say where it really lives.
func (l *Language) ask(ctx context.Context, command string, args []string, pattern string) (places []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	output, err := unconfined(ctx, command, args...).CombinedOutput()
	if err != nil {
		output, err = unconfined(ctx, command, args...).CombinedOutput() // it may have been killed from outside
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		reason, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
		return nil, text.Errorf(ErrMissing,
			"%s needs %s, which does not work (%s); mend it, or give another under [language.%s] in config.toml",
			l.Name, command, cmp.Or(reason, err.Error()), l.ID)
	}
	for _, match := range regexp.MustCompile(cmp.Or(pattern, `(?m)^(/.*)$`)).FindAllStringSubmatch(string(output), -1) {
		places = append(places, match[len(match)-1])
	}
	return places, nil
}
