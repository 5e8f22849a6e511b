package sandbox

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_X86_64

var (
	forkCalls        = []uint32{unix.SYS_FORK, unix.SYS_VFORK}
	oldMetadataCalls = []uint32{unix.SYS_CHMOD, unix.SYS_CHOWN, unix.SYS_LCHOWN, unix.SYS_UTIME, unix.SYS_UTIMES, unix.SYS_FUTIMESAT}
	openCalls        = map[uint32]uint32{unix.SYS_OPEN: 1, unix.SYS_OPENAT: 2} // to the index of the flags
)
