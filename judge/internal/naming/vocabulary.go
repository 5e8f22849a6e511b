package naming

import (
	"slices"
	"strings"
	"sync"
)

// role is what a word of a name stands for.
type role int

const (
	personal role = iota // none of the others, so it may be somebody's name
	ofProblem
	ofVersion
	counter // it says that the number after it is a version's
	task
	older
	newer
	tool // a program that is no solution
	part // of one person's work
	group
)

// vocabulary is only ever weak evidence: a word that it lacks costs a question, and no mark.
var vocabulary = sync.OnceValue(func() map[string]role {
	roles := map[string]role{}
	for role, words := range map[role]string{
		counter: "v ver version try attempt rev revision delivery submission handin upload",
		task: `problem prob task question q p ex exercise hw homework assignment pset solution sol answer
			bài aufgabe exercice ejercicio задача 题`,
		older: "old older backup bak draft orig original prev previous archive wrong broken",
		newer: `final new newer latest last fixed fix corrected updated revised redo late
			resubmit resubmitted resubmission resubmissions`,
		tool: `gen generator brute bruteforce naive check checker stress test tests tester run build compile setup
			template starter skeleton example sample demo scratch tmp temp debug validator interactor grader
			autograder conftest`,
		part: `main src source sources code program programs project projects workspace work file files folder untitled
			my the copy of for part first second third one two three problems tasks questions solutions answers
			lab deadline re fw fwd model reference
			java python py cpp rust js com org app lib bin out desktop documents master misc extra`,
		group: `section sections sec class classes room period batch cohort campus students submissions
			download downloads inbox mail email emailed from usb sticks drive by all others
			course cs week semester spring autumn fall
			monday tuesday wednesday thursday friday saturday sunday morning afternoon evening`,
	} {
		for word := range strings.FieldsSeq(words) {
			roles[word] = role
		}
	}
	return roles
})

// mayBeName reports whether a word may be part of a person's name, as a few of the vocabulary's are.
func mayBeName(word string) bool {
	return vocabulary()[word] == personal || slices.Contains([]string{"bin", "gen", "sol", "my"}, word)
}

func assignRoles(words []word) {
	for i, w := range words {
		if w.role == personal {
			words[i].role = vocabulary()[w.text]
		}
	}
}
