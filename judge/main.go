// Judge builds, sandboxes, times and checks solutions to competitive-programming
// problems. Run "judge --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/report"
)

// version is set by the release build.
var version string

// status is an error that has been reported already, and only sets the exit status.
type status int

const (
	failed      status = 1 // a submission failed, or something was found
	broken      status = 2 // wrong usage, a bad problem, or a judge error
	interrupted status = 130
)

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// orNil turns success into no error.
func (s status) orNil() error {
	if s == 0 {
		return nil
	}
	return s
}

func main() { os.Exit(int(execute())) }

func execute() (exit status) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	// A second Ctrl-C ends the judge at once; boxes clean up by themselves. The
	// delay is for timeout(1), which signals both its child and the child's group.
	context.AfterFunc(ctx, func() { time.AfterFunc(250*time.Millisecond, stop) })

	tuneCollector()
	tuneScheduler()
	cobra.EnableCommandSorting = false // help lists each group in the order of use
	a := &app{}
	a.out, _ = report.New(os.Stdout, os.Stderr, "auto") // until the flags are read
	defer func() {
		if fault := recover(); fault != nil {
			a.out.Error(bug(fault))
			exit = broken
		}
	}()
	root := rootCommand(a)
	root.SetArgs(gatherLists(os.Args[1:]))
	err := root.ExecuteContext(ctx)
	a.out.EndProgress()
	lost := a.out.WriteError()
	switch {
	case ctx.Err() != nil:
		return interrupted
	case lost != nil && !errors.Is(lost, syscall.EPIPE): // a reader may choose to stop
		a.out.Error(errors.Join(reportable(err), fmt.Errorf("cannot write the results: %w", lost)))
		return broken
	case err == nil, errors.As(err, &exit):
		return exit
	}
	a.out.Error(err)
	return broken
}

// reportable returns err, unless it has been reported already.
func reportable(err error) error {
	if _, reported := errors.AsType[status](err); reported {
		return nil
	}
	return err
}

// outliveReader keeps the judge going when the reader of its output has gone, as it has files to write.
func outliveReader() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

func bug(fault any) error { return fmt.Errorf("a bug in the judge, not in any submission: %v", fault) }

func rootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "judge",
		Short: "Judge competitive-programming solutions on your own machine",
		Long: `Judge builds a solution, runs it in a sandbox, and gives the verdict. For more,
see "judge help COMMAND". The exit status is 0 if all is as expected, 1 if a
submission failed or something was found, and 2 for any other fault.`,
		Example: `  judge run a.cpp               # judge it on the tests beside it
  judge check page.html a.cpp   # read the statement, and find a failing input`,
		Version:           versionText(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return a.start(cmd) },
	}
	a.colourFlag(root)
	root.Flags().BoolP("version", "v", false, "print the version")
	root.SetFlagErrorFunc(flagError)
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { a.out.Text(helpOf(cmd)) })
	root.SetUsageFunc(func(*cobra.Command) error { return nil }) // errors say where the help is
	group := func(id, title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: id, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = id
		}
		root.AddCommand(commands...)
	}
	group("contestants", "For contestants:",
		listenCommand(a), runCommand(a), addCommand(a), checkCommand(a), stressCommand(a), timeCommand(a),
		bundleCommand(a), execCommand(a), listCommand(a), showCommand(a))
	group("authors", "For problem authors, who also use add, stress and time:",
		initCommand(a), newCommand(a), removeCommand(a), verifyCommand(a), hardenCommand(a), importCommand(a), exportCommand(a))
	group("coaches", "For coaches:", gradeCommand(a))
	group("upkeep", "Upkeep:", doctorCommand(a), cleanCommand(a), flagsTopic())
	root.SetCompletionCommandGroupID("upkeep")
	return root
}

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
