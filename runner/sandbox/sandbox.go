package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Level is how much of the isolation the kernel allows.
type Level string

// The levels, strongest first.
const (
	Namespaces Level = "namespaces"
	Landlock   Level = "landlock"
	None       Level = "none"
)

// Spec is a program and all that it may see.
type Spec struct {
	Level Level
	// Argv starts with an absolute path. In Argv and Env, {dir} and {scratch}
	// stand for where the program finds Dir and its scratch folder.
	Argv, Env []string
	Dir       string   // the program's own folder, read-only
	Reads     []string // read-only paths beyond the system's
	FIFODir   string   // a folder whose FIFOs, at any depth, the program may read and write
	Scratch   int64    // size of the scratch folder, in bytes
	// ReadOnly takes away the permission to write in the scratch folder. It is a problem's rule, and no guard.
	ReadOnly bool
	// Build makes Dir the writable working folder. It implies Forks.
	Build bool
	Forks bool // the program is known to start processes, or to map memory to share with them
	// Large means that every run takes 7 MiB or more, which spares the box most of the work of keeping itself small.
	Large bool
	// Unchecked means that no compiler made the program. If the kernel cannot
	// start it, that is the program's own ending, with the shell's status 126.
	Unchecked bool
	// Warm, if set, starts a helper that does each run in a runtime which has started already; see warm.go.
	// In it, {helper} stands for HelperDir, which is read-only. The level none ignores both.
	Warm      []string
	HelperDir string
	// MaxABI, if set, treats a newer Landlock as this version, so that tests
	// reach the guards that older kernels rely on.
	MaxABI int
}

// Limits bound one run.
type Limits struct {
	CPU, Wall      time.Duration
	Memory, Output int64
	CountsStderr   bool // towards Output
}

// Command is one run of a box's program.
type Command struct {
	Args   []string // after Spec.Argv
	Stdin  *os.File
	Stdout *os.File // nil joins it to stderr
	Stderr *os.File // nil keeps its start and its end in the Usage
	Limits Limits
	// Put is copied to the working folder. A name that ends in a slash makes a
	// folder, and needs no file.
	Put map[string]*os.File
	// Links gives further names to files that are Put; each key leads to its value.
	Links map[string]string
	// Get names files to fetch from the working folder afterwards. A name that ends in a slash stands for all in that folder.
	Get []string
	// Loose takes a file whose name differs from one in Get only by letter case, and asks for [Usage.Left].
	Loose bool
	// Piped means that the program talks to another. The box keeps no hold on
	// its pipes, and heeds [Box.Cancel]. No other run may be queued behind it.
	Piped bool
	// Pin keeps the program to one processor. Waking another costs more than all the rest of an exchange.
	Pin Pin
}

// Pin names a processor. The zero value names none, which leaves the choice to the kernel.
type Pin struct {
	On  bool
	CPU int
}

// Limit names the limit that a run went past.
type Limit string

// The limits.
const (
	CPU    Limit = "time"
	Wall   Limit = "wall"
	Memory Limit = "memory"
	Output Limit = "output"
	Disk   Limit = "disk"
	Tasks  Limit = "processes"
	// Cancelled is no limit: the judge ended the run with [Box.Cancel].
	Cancelled Limit = "cancelled"
)

// Usage is what one run did.
type Usage struct {
	Exit      int
	Signal    syscall.Signal
	CPU, Wall time.Duration
	Memory    int64 // peak resident bytes
	Hit       Limit
	Stderr    []byte              // its start and its end
	Files     map[string]*os.File // those of Command.Get that exist; the caller closes them
	Left      []string            // the names of some files in the working folder; see Command.Loose
	Conditions
}

// Conditions are what the box noticed of the machine during a run.
type Conditions struct {
	Starved    time.Duration // the longest that one thread waited for a core
	Paused     time.Duration // how long the box itself was stopped or frozen
	Stopped    bool          // a signal had stopped one of the program's processes
	Overloaded bool          // waiting for a core stretched the wall limit as far as it goes
	DiskFull   bool          // the host had less room for the scratch folder than is promised
}

// SignalName returns a name such as SIGSEGV.
func SignalName(signal syscall.Signal) string {
	return cmp.Or(unix.SignalName(signal), fmt.Sprint("signal ", int(signal)))
}

// OK reports whether the run ended with status 0 within its limits.
func (u Usage) OK() bool { return u.Exit == 0 && u.Signal == 0 && u.Hit == "" }

// CloseFiles closes the files that the run left.
func (u Usage) CloseFiles() {
	for _, file := range u.Files {
		file.Close()
	}
}

var (
	// ErrDied means that the box is gone, and the run should be repeated in another.
	ErrDied = errors.New("the sandbox process ended unexpectedly")
	// ErrForks means that the run should be repeated in a box with Spec.Forks.
	ErrForks = errors.New("the program starts processes")
	// ErrCold means that the run should be repeated in a box without Spec.Warm.
	ErrCold = errors.New("the program needs a cold start")
)

// ProgramDir is where the namespaces level shows Spec.Dir.
const ProgramDir = "/program"

const maxOpenFiles = 512

// MinMemory is the lowest limit that can be enforced. The kernel reports no
// program as smaller than the box that starts it, which is about 2 MiB.
const MinMemory = 4 << 20

// MaxStack caps a stack that otherwise follows the memory limit. The JVM takes no more.
const MaxStack = 1 << 30

// MaxTasks bounds a run's processes and threads together. Runtimes start a few
// threads per core.
func MaxTasks() int { return 128 + 4*runtime.NumCPU() }

// systemPaths is what any program needs in order to start. It is narrower than
// /usr because containers often keep projects in /usr/src.
func systemPaths() []string {
	paths := []string{
		"/bin", "/sbin", "/lib", "/lib32", "/lib64",
		"/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec",
		"/usr/include", "/usr/share", "/usr/local/bin", "/usr/local/lib", "/usr/local/include",
		"/etc/ld.so.cache", "/etc/alternatives", "/nix/store", "/home/linuxbrew/.linuxbrew",
	}
	cross, _ := filepath.Glob("/usr/*-linux-gnu") // the pattern is well formed
	return append(paths, cross...)
}

// AlwaysShows reports whether every program may read path, whatever its Spec.
func AlwaysShows(path string) bool {
	return filepath.Clean(path) == path && !strings.ContainsAny(path, `*?[\{`) &&
		slices.ContainsFunc(systemPaths(), func(shown string) bool { return strings.HasPrefix(path+"/", shown+"/") })
}
