#include "textflag.h"

#define SYS_clone 56
#define SYS_exit_group 231

// The child runs on the parent's stack, so it must never touch it.
TEXT ·cloneAndRun(SB), NOSPLIT|NOFRAME, $0-48
	MOVQ flags+0(FP), DI
	XORL SI, SI
	MOVQ pidfd+8(FP), DX
	MOVQ childPid+16(FP), R10
	XORL R8, R8
	MOVQ pass+24(FP), R9
	MOVQ script+32(FP), R12
	MOVL $SYS_clone, AX
	SYSCALL
	TESTQ AX, AX
	JEQ  step
	MOVQ AX, ret+40(FP)
	XORL R9, R9
	RET

step:
	MOVQ 0(R12), AX
	MOVQ 8(R12), DI
	MOVQ 16(R12), SI
	MOVQ 24(R12), DX
	MOVQ 32(R12), R10
	MOVQ 40(R12), R8
	SYSCALL
	CMPQ AX, $-4096
	JHI  failed
	ADDQ $56, R12
	JMP  step

failed:
	NEGQ AX
	MOVQ AX, 48(R12)
	MOVL $127, DI
	MOVL $SYS_exit_group, AX
	SYSCALL
	JMP  failed
