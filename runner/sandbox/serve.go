package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const boxName = "judge-sandbox"

// A box lives in init: that works in any executable that links this package,
// skips the rest of start-up, and stays on the main thread, which is the one
// that the seccomp filter binds.
func init() {
	if len(os.Args) == 1 && os.Args[0] == boxName {
		serve(newWire(3))
		unix.Exit(0)
	}
}

// server is the inside of a box.
type server struct {
	setup
	wire    *wire
	spawner spawner
	tree    tree
	scratch scratch
	stderr  excerpt
	helper  *helper // nil until a warm box has had a run
	relay   [3]int  // the files for that
	// Kept here so that a run allocates little, and the box lasts longer.
	limits  [8]rlimit
	polled  [3]unix.PollFd
	sampled bool // the last run lasted long enough to be looked at
}

// A spawner starts the program with the given descriptors as its first. The
// one that it returns becomes readable when the program may have ended.
type spawner interface {
	spawn(argv []string, files []int, limits []rlimit) (pid, ended int, err error)
	// poll waits for the descriptors. It may return early.
	poll(fds []unix.PollFd, timeout time.Duration)
}

func serve(w *wire) {
	s := &server{wire: w}
	defer s.scratch.remove()
	defer s.endHelper()
	footprint, err := s.prepare()
	if err != nil {
		s.fail(err)
		return
	}
	if w.send(bytesOf(&reply{}), nil, nil) != nil {
		return
	}
	for {
		r, found, err := s.run()
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			s.fail(err)
			return
		}
		payload := append(s.stderr.bytes(), found.names...)
		quick := !s.sampled && !found.touched
		r.size, r.names = len(payload), len(found.names)
		r.retiring = r.retiring || !quick && s.scratch.empty() != nil || footprint != nil && footprint.outgrown(quick)
		err = w.send(bytesOf(&r), payload, found.fds)
		closeAll(found.fds)
		if err != nil || r.retiring {
			return
		}
	}
}

func (s *server) fail(err error) {
	message := []byte(err.Error())
	_ = s.wire.send(bytesOf(&reply{size: len(message), failed: true, retiring: true}), message, nil) // nobody else can be told
}

func (s *server) next() (r request, payload []byte, fds []int, err error) {
	if s.spawner != nil { // a wait that Go's scheduler sees sets its monitor polling, so only a long one is seen
		s.polled[0] = unix.PollFd{Fd: int32(s.wire.fd), Events: unix.POLLIN}
		s.spawner.poll(s.polled[:1], 50*time.Millisecond)
	}
	fds, err = s.wire.receive(bytesOf(&r))
	for err == nil && r.cancel { // its run has ended
		fds, err = s.wire.receive(bytesOf(&r))
	}
	if err == nil {
		payload = make([]byte, r.size)
		_, err = s.wire.receive(payload)
	}
	if err != nil {
		err = io.EOF
	}
	return r, payload, fds, err
}

// prepare returns no footprint if nobody will see how much memory the program takes.
func (s *server) prepare() (small *footprint, err error) {
	_, payload, _, err := s.next()
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(payload, &s.setup); err != nil {
		return nil, err
	}
	if s.Build || s.Warm != nil || s.Argv == nil {
		return nil, s.confine()
	}
	small = openFootprint(s.Large)
	if err = s.confine(); err == nil {
		small.shrink()
	}
	return small, err
}

func (s *server) confine() (err error) {
	// Descriptors that the judge inherited must not reach the program.
	inherited, _ := os.ReadDir("/dev/fd")
	for _, entry := range inherited {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd > 2 {
			unix.CloseOnExec(fd)
		}
	}
	unix.CloseOnExec(s.wire.fd)
	if err := s.isolate(); err != nil {
		return err
	}
	places := strings.NewReplacer("{dir}", s.Dir, "{scratch}", s.ScratchDir, "{helper}", s.HelperDir)
	for _, words := range [][]string{s.Argv, s.Warm, s.Env} {
		for i := range words {
			words[i] = places.Replace(words[i])
		}
	}
	s.scratch.readOnly = s.ReadOnly
	if err := s.scratch.open(s.ScratchDir, s.Scratch, s.Level == Namespaces); err != nil {
		return err
	}
	workDir := s.ScratchDir
	if s.Build {
		workDir = s.Dir
	}
	if err := os.Chdir(workDir); err != nil {
		return err
	}
	if s.Warm != nil {
		if s.relay, err = newRelay(); err != nil { // before the filter forbids it
			return err
		}
	}
	s.wire.pass = uintptr(rand.Uint64())
	s.tree.open(&s.setup, s.wire.pass)
	if s.Level == None {
		s.spawner, err = newPlainSpawner(s.Env)
	} else {
		s.spawner, err = newGuardedSpawner(&s.setup, s.wire.pass)
	}
	return err
}

// run serves one request. It returns io.EOF if the judge has gone.
func (s *server) run() (r reply, found fetched, err error) {
	req, payload, fds, err := s.next()
	if err != nil {
		return r, found, err
	}
	words := strings.Split(string(payload), "\x00")
	args, put, get := words[:req.args], words[req.args:][:req.put], words[req.args+req.put:][:req.get]
	links := words[req.args+req.put+req.get:][:req.links]
	stdio, files := [3]int{fds[0], -1, -1}, fds[1:]
	if req.hasStdout {
		stdio[1], files = files[0], files[1:]
	}
	if req.hasStderr {
		stdio[2], files = files[0], files[1:]
	}
	err = s.scratch.fill(put, files, links)
	closeAll(files)
	if err != nil {
		return r, found, fmt.Errorf("cannot copy the case to the scratch folder: %w", err)
	}
	s.stderr.reset()
	s.sampled = false
	if s.Warm != nil {
		r, err = s.superviseWarm(args, stdio, req.limits)
	} else {
		r, err = s.supervise(append(slices.Clip(s.Argv), args...), stdio, req)
	}
	if errors.Is(err, io.EOF) && s.Build {
		_ = RemoveAll(s.Dir) // a killed judge cannot clear its half-made build
	}
	if err != nil {
		return r, found, err
	}
	found, err = s.scratch.fetch(get, req.loose)
	return r, found, err
}
