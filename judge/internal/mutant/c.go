package mutant

func languageC() *language {
	return &language{
		id: "c", singles: 8, support: supportC, falseText: "0", definers: "struct union enum",
		switches: switchesLikeC("judge_mutant", "!!"),
	}
}

func languageCpp() *language {
	return &language{
		id: "cpp", singles: 3, support: supportC, definers: "struct class union enum",
		switches: switchesLikeC("judge_mutant", "!!"),
	}
}

// supportC says unsigned, since int is often a macro. The constructor runs before those of global objects.
func supportC(f *file) []insertion {
	return []insertion{{afterIncludes(f), `
#include <stdio.h>
static unsigned judge_mutant;
__attribute__((constructor(101))) static void judge_read_mutant(void) {
	FILE *judge_file = fopen(FILE_NAME, "r");
	if (!judge_file) return;
	if (fscanf(judge_file, "%u", &judge_mutant) != 1) judge_mutant = 0;
	fclose(judge_file);
}
`}}
}
