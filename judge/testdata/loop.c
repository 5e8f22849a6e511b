// The floor under any judge: start a program and wait for it, with nothing
// confined, measured or checked. Usage: loop PROGRAM INPUT RUNS WORKERS
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
	int runs = atoi(argv[3]), workers = atoi(argv[4]), status = 0;
	for (int w = 0; w < workers; w++) {
		if (fork()) continue;
		dup2(open(argv[2], O_RDONLY), 0);
		dup2(open("/dev/null", O_WRONLY), 1);
		for (int i = 0; i < runs / workers && !status; i++) {
			lseek(0, 0, SEEK_SET);
			if (!vfork()) execve(argv[1], (char *[]){argv[1], 0}, (char *[]){0}), _exit(1);
			wait(&status);
		}
		return !!status;
	}
	while (wait(&status) > 0 && !status) {}
	return !!status;
}
