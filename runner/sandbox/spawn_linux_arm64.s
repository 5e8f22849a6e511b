#include "textflag.h"

#define SYS_clone 220
#define SYS_exit_group 94

// The child runs on the parent's stack, so it must never touch it.
TEXT ·cloneAndRun(SB), NOSPLIT|NOFRAME, $0-48
	MOVD flags+0(FP), R0
	MOVD $0, R1
	MOVD pidfd+8(FP), R2
	MOVD $0, R3
	MOVD childPid+16(FP), R4
	MOVD pass+24(FP), R5
	MOVD script+32(FP), R9
	MOVD $SYS_clone, R8
	SVC
	CBZ  R0, step
	MOVD R0, ret+40(FP)
	MOVD $0, R5
	RET

step:
	MOVD 0(R9), R8
	MOVD 8(R9), R0
	MOVD 16(R9), R1
	MOVD 24(R9), R2
	MOVD 32(R9), R3
	MOVD 40(R9), R4
	SVC
	CMN  $4095, R0
	BCS  failed
	ADD  $56, R9
	B    step

failed:
	NEG  R0, R0
	MOVD R0, 48(R9)
	MOVD $127, R0
	MOVD $SYS_exit_group, R8
	SVC
	B    failed
