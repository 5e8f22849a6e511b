package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

// A small assembler for seccomp filters. A library's tables of system calls
// would be built in every box, and add to the floor under measured memory.

type code = []unix.SockFilter

// Offsets into struct seccomp_data. An argument's is that of its low half.
const numberOffset, archOffset = 0, 4

func argOffset(arg uint32) uint32 { return 16 + 8*arg }

var (
	allow = code{{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}}
	kill  = code{{Code: unix.BPF_RET, K: unix.SECCOMP_RET_KILL_PROCESS}}
	// ignore makes a call do nothing, and succeed.
	ignore = fail(0)
)

func fail(errno unix.Errno) code {
	return code{{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}}
}

func load(offset uint32) code {
	return code{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}}
}

// branch compares the value that before leaves with k. Each arm either returns,
// or is empty and goes on to what follows.
func branch(before code, test uint16, k uint32, then, otherwise code) code {
	jump := unix.SockFilter{Code: unix.BPF_JMP | test, K: k, Jf: uint8(len(then))}
	if len(then) == 0 {
		jump.Jt = uint8(len(otherwise))
	}
	return slices.Concat(before, code{jump}, then, otherwise)
}

func ifAny(arg, bits uint32, then, otherwise code) code {
	return branch(load(argOffset(arg)), unix.BPF_JSET, bits, then, otherwise)
}

func ifMasked(arg, mask, value uint32, then, otherwise code) code {
	masked := append(load(argOffset(arg)), unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND, K: mask})
	return branch(masked, unix.BPF_JEQ, value, then, otherwise)
}

// ifAbove compares all 64 bits of an argument.
func ifAbove(arg, most uint32, then, otherwise code) code {
	low := branch(load(argOffset(arg)), unix.BPF_JGT, most, then, otherwise)
	return branch(load(argOffset(arg)+4), unix.BPF_JEQ, 0, low, then)
}

func ifOneOf(arg uint32, values []uint32, then, otherwise code) code {
	return slices.Concat(load(argOffset(arg)), oneOf(values, then), otherwise)
}

func ifPass(pass uint64, then, otherwise code) code {
	high := branch(load(argOffset(5)+4), unix.BPF_JEQ, uint32(pass>>32), then, otherwise)
	return branch(load(argOffset(5)), unix.BPF_JEQ, uint32(pass), high, otherwise)
}

// oneOf runs then if the loaded value is among values, and otherwise goes on.
func oneOf(values []uint32, then code) (c code) {
	for i, value := range values {
		c = append(c, unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ, K: value, Jt: uint8(len(values) - 1 - i)})
	}
	c[len(c)-1].Jf = uint8(len(then))
	return append(c, then...)
}

// filter decides by the call's number, which must be loaded.
type filter struct{ rules code }

func (f *filter) on(action code, calls ...uint32) {
	if len(calls) > 0 {
		f.rules = append(f.rules, oneOf(calls, action)...)
	}
}

func (f *filter) assemble() code { return append(f.rules, allow...) }
