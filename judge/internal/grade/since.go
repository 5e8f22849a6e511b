package grade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/verify"
	"example.com/cpjudge/runner/problem"
)

// ReadEarlier reads the JSON of an earlier grading.
func ReadEarlier(file string) (*record.Grading, error) {
	const advice = "give the output of judge grade --json"
	sheet, err := readSheet(file, advice, "the new JSON must go to another file, as the shell empties that first")
	switch {
	case err != nil:
		return nil, err
	case sheet.Contestants == nil || len(sheet.Problems) == 0 || len(sheet.Matched) > 0:
		return nil, errors.New("it holds no marks; " + advice)
	case sheet.Shard != "" && sheet.Shard != "1/1":
		return nil, fmt.Errorf("it holds only shard %s; merge the shards first", sheet.Shard)
	}
	return sheet, nil
}

func resultsOf(sheet *record.Grading) map[record.Cell]*record.Graded {
	results := map[record.Cell]*record.Graded{}
	for i, e := range sheet.Results {
		results[e.Cell()] = &sheet.Results[i]
	}
	return results
}

// Changes lists the marks that differ between two gradings, on the problems of the later one.
func Changes(earlier, later *record.Grading) []record.Change {
	before, after := resultsOf(earlier), resultsOf(later)
	oldMarks, newMarks, missing := earlier.Marks(), later.Marks(), record.Mark{Verdict: record.Missing}
	changes := []record.Change{}
	for _, names := range pairContestants(earlier, later) {
		for _, t := range later.Problems {
			was := record.Cell{Contestant: names[0], Problem: t.ID}
			is := record.Cell{Contestant: names[1], Problem: t.ID}
			change := record.Change{Contestant: cmp.Or(names[1], names[0]), Problem: t.ID}
			change.Before, change.After = cmp.Or(oldMarks[was], missing), cmp.Or(newMarks[is], missing)
			if change.Before == change.After {
				continue
			}
			i := slices.IndexFunc(earlier.Problems, func(old record.Problem) bool { return old.ID == t.ID })
			switch {
			case i < 0:
				change.Why = "the problem was not graded before"
			case names[1] == "":
				change.Why = "the contestant is no longer in the class"
			default:
				change.Why = why(earlier.Problems[i], t, before[was], after[is], change)
			}
			changes = append(changes, change)
		}
	}
	return changes
}

// pairContestants returns each one's name before and after, or "".
// One that a roster has renamed is known by a submission's path.
func pairContestants(earlier, later *record.Grading) (pairs [][2]string) {
	nameOf := func(c record.Standing) string { return c.Name }
	unpaired := lists.Set(lists.Map(earlier.Contestants, nameOf))
	present := lists.Set(lists.Map(later.Contestants, nameOf))
	owners, former := map[string]string{}, map[string]string{}
	for _, e := range earlier.Results {
		owners[e.Submission] = e.Contestant
	}
	for _, e := range later.Results {
		if owner := owners[e.Submission]; owner != "" && !present[owner] {
			former[e.Contestant] = owner
		}
	}
	for _, c := range later.Contestants {
		was := c.Name
		if !unpaired[was] {
			was = former[c.Name]
		}
		delete(unpaired, was)
		pairs = append(pairs, [2]string{was, c.Name})
	}
	for _, c := range earlier.Contestants {
		if unpaired[c.Name] && later.Shard == "" {
			pairs = append(pairs, [2]string{c.Name, ""})
		}
	}
	return pairs
}

// why names the cause of a change. Either result is nil if there was none.
func why(was, is record.Problem, before, after *record.Graded, change record.Change) string {
	// Outputs and executables have no text, and an earlier version of the judge kept none.
	hasText := before != nil && after != nil && before.Source != nil && after.Source != nil
	sameText := func(a, b record.File) bool { return a.Text == b.Text }
	isEdited := before != nil && after != nil && before.Bytes != after.Bytes || hasText && !slices.EqualFunc(before.Source, after.Source, sameText)
	switch {
	case change.After.Verdict == record.Ambiguous:
		return "it is now in doubt"
	case after != nil && after.ByHand != "":
		return "it is given by hand"
	case before != nil && before.ByHand != "":
		return "it is no longer given by hand"
	case after == nil:
		return "no submission is found now"
	case change.Before.Verdict == record.Ambiguous:
		return "it is settled that " + after.Submission + " counts"
	case before == nil:
		return after.Submission + " is new"
	case isEdited && before.Submission != after.Submission:
		return fmt.Sprintf("%s counts in place of %s", after.Submission, before.Submission)
	case isEdited && before.Bytes == after.Bytes && slices.ContainsFunc(before.Source, isGarbled):
		return "the source is now read in another encoding"
	case isEdited:
		return "the source has changed"
	case before.Verdict == problem.JE:
		return "the judge error is mended"
	case after.Verdict == problem.JE:
		return "the problem or the judge now fails"
	case before.Verdict == after.Verdict && before.Score == after.Score:
		return "the best score of the class has changed"
	}
	cause := "the source and the problem are the same, so the flags or the machine differ"
	switch {
	case was.TimeLimit != is.TimeLimit:
		cause = fmt.Sprintf("the time limit went from %g ms to %g ms", was.TimeLimit, is.TimeLimit)
	case was.Hash != is.Hash && was.Hash != "":
		cause = "the problem has changed"
	case !hasText:
		cause = "the results do not show what has changed"
	}
	return strings.Join(append([]string{cause}, caseChanges(before, after)...), "; ")
}

func isGarbled(f record.File) bool { return strings.ContainsRune(f.Text, unicode.ReplacementChar) }

// caseChanges says which cases were judged otherwise, added or removed.
func caseChanges(before, after *record.Graded) (phrases []string) {
	if len(before.Cases) == 0 || len(after.Cases) == 0 {
		return nil
	}
	earlier, byPhrase := map[string]problem.Verdict{}, map[string][]string{}
	for _, c := range before.Cases {
		earlier[c.Name] = c.Verdict
	}
	note := func(phrase, name string) {
		if byPhrase[phrase] == nil {
			phrases = append(phrases, phrase)
		}
		byPhrase[phrase] = append(byPhrase[phrase], name)
	}
	for _, c := range after.Cases {
		switch was, known := earlier[c.Name]; {
		case c.Verdict == problem.SKIP || was == c.Verdict || was == problem.SKIP && c.Verdict == problem.AC:
		case !known:
			note("new, and "+string(c.Verdict), c.Name)
		case was == problem.SKIP:
			note("now reached, and "+string(c.Verdict), c.Name)
		default:
			note(fmt.Sprintf("%s, not %s", c.Verdict, was), c.Name)
		}
		delete(earlier, c.Name)
	}
	for _, c := range before.Cases {
		if _, removed := earlier[c.Name]; removed {
			note("removed", c.Name)
		}
	}
	for i, phrase := range phrases {
		phrases[i] = verify.Some(byPhrase[phrase]) + ": " + phrase
	}
	return phrases
}
