package sandbox

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_AARCH64

var (
	forkCalls, oldMetadataCalls []uint32
	openCalls                   = []callArg{{unix.SYS_OPENAT, 2}}
	createCalls                 = []callArg{{unix.SYS_MKNODAT, 2}}
	chmodCalls                  = []callArg{{unix.SYS_FCHMOD, 1}, {unix.SYS_FCHMODAT, 2}, {unix.SYS_FCHMODAT2, 2}}
)
