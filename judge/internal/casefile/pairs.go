package casefile

import (
	"os"
	"path/filepath"
	"strings"
)

// AppendPairs writes each case to a plain folder as NAME.in and, if it has an answer, NAME.out (NAME.ans
// if the folder uses that). After an error, none is left. It returns each NAME: the first free one
// of name, name-2 and so on, or of case-1, case-2 and so on for a case with no name.
func AppendPairs(dir string, cases ...Case) (names []string, err error) {
	return appendPairs(dir, ".out", cases)
}

// AppendPackagePairs is AppendPairs for a package, whose answers are always NAME.ans.
func AppendPackagePairs(dir string, cases ...Case) (names []string, err error) {
	return appendPairs(dir, ".ans", cases)
}

func appendPairs(dir, answerExtension string, cases []Case) (names []string, err error) {
	l, err := lock(dir)
	if err != nil {
		return nil, err
	}
	defer l.Close()
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	for _, e := range entries {
		lower := strings.ToLower(e.Name())
		extension := filepath.Ext(lower)
		if taken[strings.TrimSuffix(lower, extension)] = true; extension == ".ans" {
			answerExtension = extension
		}
	}
	for _, c := range cases {
		name := freeStem(c.Name, taken)
		names = append(names, name)
		if c.Answer != nil {
			err = replace(filepath.Join(dir, name+answerExtension), c.Answer)
		}
		if err == nil { // the input makes the case, so it comes last
			err = replace(filepath.Join(dir, name+".in"), c.Input)
		}
		if err != nil {
			for _, name := range names {
				os.Remove(filepath.Join(dir, name+".in"))
				os.Remove(filepath.Join(dir, name+answerExtension))
			}
			return nil, err
		}
	}
	return names, nil
}

// freeStem chooses a pair's name, and marks it as taken.
func freeStem(name string, taken map[string]bool) string {
	for n := 1; ; n++ {
		stem := numbered(n)
		if name != "" {
			stem = variant(fileName(name), n)
		}
		if !taken[strings.ToLower(stem)] {
			taken[strings.ToLower(stem)] = true
			return stem
		}
	}
}
