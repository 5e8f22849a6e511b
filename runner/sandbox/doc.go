// Package sandbox starts every process that the judge runs, confines it and
// measures it. It needs no root, no cgroups and no set-up.
//
// # Boxes
//
// Making namespaces, mounts and a seccomp filter costs ten times as much as
// starting a small program, so it is done once per program, not once per case.
// A [Box] is this same executable, started again under a private argv[0] that
// this package's init recognises. It confines itself to one program's view of
// the files and then runs that program as often as it is asked. A checker or an
// interactor lives in a box of its own, so the two never share a file or a pid.
//
// For each run the box clones a child that follows a short script of system
// calls (descriptors, rlimits, privileges, Landlock) and then execs. It waits on
// the child's pidfd, sampling CPU and memory at least every 10 ms, or 50 for a compiler.
// Afterwards it kills and reaps whatever is left and empties the scratch folder.
//
// A warm box has a runtime that has started already do each run; see warm.go.
//
// # Measurement
//
// CPU time is the rusage of everything reaped. That misses the children of a
// program that ignores SIGCHLD, and the perf counter that sees them takes tens of
// milliseconds to open. So a box starts out with forking forbidden; a program
// that tries is stopped with [ErrForks], and run again in a box that allows it
// and has the counter. So is one that maps shared anonymous memory, which costs
// more to watch. hidden_linux.go counts what the kernel holds for a program.
//
// The kernel reports a child's peak memory as no less than its spawner's. A box
// therefore drops its own pages after set-up, and retires when it has grown.
//
// # Wire protocol
//
// The judge and a box share a stream socket, descriptor 3 in the box. A message
// is a fixed header, with any descriptors attached, and then a payload:
//
//	judge → box   request + Spec as JSON                        once
//	box → judge   reply + the reason if set-up failed           once
//	judge → box   request + arguments and file names, NUL-ended; stdin, stdout, files to put
//	judge → box   request to cancel                             for a piped run, if need be
//	box → judge   reply + stderr and file names; the files asked for that exist
//
// The judge may send a request before the last one's reply. When the socket
// closes, for whatever reason, the box kills its program, cleans up and exits.
package sandbox
