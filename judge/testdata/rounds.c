// The floor under any stress test: start a generator and two solutions for each round, with nothing
// confined, measured or compared. Usage: rounds GENERATOR REFERENCE SOLUTION ROUNDS WORKERS
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void run(char **argv, int in, int out) {
	int status;
	lseek(in, 0, SEEK_SET), lseek(out, 0, SEEK_SET), ftruncate(out, 0);
	if (!vfork()) dup2(in, 0), dup2(out, 1), execve(argv[0], argv, (char *[]){0}), _exit(1);
	if (wait(&status) < 0 || status) exit(1);
}

int main(int argc, char **argv) {
	int rounds = atoi(argv[4]), workers = atoi(argv[5]), status = 0;
	for (int w = 0; w < workers; w++) {
		if (fork()) continue;
		int input = memfd_create("input", 0), output = memfd_create("output", 0);
		for (int i = w; i < rounds; i += workers) {
			char seed[16];
			sprintf(seed, "%d", i);
			run((char *[]){argv[1], seed, "100", 0}, output, input);
			run((char *[]){argv[2], 0}, input, output);
			run((char *[]){argv[3], 0}, input, output);
		}
		return 0;
	}
	while (wait(&status) > 0 && !status) {}
	return !!status;
}
