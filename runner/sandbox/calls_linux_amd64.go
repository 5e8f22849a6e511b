package sandbox

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_X86_64

var (
	forkCalls        = []uint32{unix.SYS_FORK, unix.SYS_VFORK}
	oldMetadataCalls = []uint32{unix.SYS_CHOWN, unix.SYS_LCHOWN, unix.SYS_UTIME, unix.SYS_UTIMES, unix.SYS_FUTIMESAT}
	openCalls        = []callArg{{unix.SYS_OPEN, 1}, {unix.SYS_OPENAT, 2}}
	createCalls      = []callArg{{unix.SYS_CREAT, 1}, {unix.SYS_MKNOD, 1}, {unix.SYS_MKNODAT, 2}}
	chmodCalls       = []callArg{{unix.SYS_CHMOD, 1}, {unix.SYS_FCHMOD, 1}, {unix.SYS_FCHMODAT, 2}, {unix.SYS_FCHMODAT2, 2}}
)
