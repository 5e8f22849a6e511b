package roster

import (
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/judge/internal/naming"
)

// squeeze leaves only a text's letters and digits, folded.
func squeeze(text string) string { return strings.Join(naming.Words(text), "") }

// Index finds the entries of a roster.
type Index struct {
	entries                            []Entry
	byAlias, byName, byWords, byJoined map[string][]int
}

// NewIndex indexes entries by their ids and logins, and by their names as downloads spell them.
func NewIndex(entries []Entry) Index {
	x := Index{entries, map[string][]int{}, map[string][]int{}, map[string][]int{}, map[string][]int{}}
	for i, e := range entries {
		add := func(to map[string][]int, key string) {
			if n := len(to[key]); key != "" && (n == 0 || to[key][n-1] != i) {
				to[key] = append(to[key], i)
			}
		}
		add(x.byName, strings.Join(naming.Words(e.Name), " "))
		for _, turned := range naming.Person(naming.Words(naming.Plain(e.Name))).Turnings() {
			add(x.byWords, strings.Join(turned, " "))
			add(x.byJoined, strings.Join(turned, ""))
		}
		for _, alias := range e.aliases {
			mailbox, _, _ := strings.Cut(alias, "@")
			add(x.byAlias, aliasKey(alias))
			add(x.byAlias, aliasKey(mailbox))
		}
	}
	return x
}

// aliasKey forgives the zeros that a spreadsheet takes off the front of a number.
func aliasKey(alias string) string {
	if naming.IsNumber(alias) {
		return strings.TrimLeft(alias, "0")
	}
	return naming.Fold(alias)
}

// Fit says how well entries fit a student.
type Fit int

// The fits, from the worst.
const (
	NoFit   Fit = iota // any entries are only the likeliest
	Respelt            // the name is in another order, lacks its spaces or accents, or has words added
	ByName             // the name is the same
	ByAlias            // the name is the entry's id, login or address
	ByID               // the id is the entry's, and the name does not speak against that
)

// Find returns the entries that fit a name and an id from a download; several are namesakes. The id alone is not enough
// where the names have nothing in common, as a platform's id may be another student's number in a school's own list.
func (x Index) Find(name, id string) ([]int, Fit) {
	found, fit := x.findName(name, id != "")
	byID := x.byAlias[aliasKey(id)]
	if id == "" && fit < ByAlias {
		name, id, byID = x.findIDIn(name)
		if byID != nil {
			found, fit = x.findName(name, true)
		}
	}
	switch {
	case len(byID) != 1:
		return found, fit
	case slices.Contains(found, byID[0]):
		return byID, ByID
	case len(found) == 0 && (!naming.IsNumber(id) || x.entries[byID[0]].sharesWord(name)):
		return byID, ByID
	}
	return slices.Concat(found, byID), NoFit
}

// findName returns the entries that go by a name. isSystems means that a program wrote it, and took its spaces out.
func (x Index) findName(name string, isSystems bool) ([]int, Fit) {
	words, plain := strings.Join(naming.Words(name), " "), naming.Words(naming.Plain(name))
	// The names of two people may run together into one short word, as An Li and Lian do.
	const telling = 6
	joined, letters := Respelt, []rune(naming.Tidy(name)+"  ")
	isCapitalised := unicode.IsUpper(letters[0]) && unicode.IsLower(letters[1])
	if length := len(squeeze(name)); !isSystems && (length < telling || isCapitalised && length < naming.LongName) {
		joined = NoFit
	}
	for _, way := range []struct {
		found []int
		fit   Fit
	}{
		{x.byName[words], ByName},
		{x.byAlias[aliasKey(name)], ByAlias},
		{x.byAlias[squeeze(name)], ByAlias},
		{x.byWords[strings.Join(plain, " ")], Respelt},
		{x.byJoined[strings.Join(plain, "")], joined},
		{x.byWords[strings.Join(naming.PersonOf(name), " ")], Respelt},
	} {
		if way.found != nil {
			return way.found, way.fit
		}
	}
	return nil, NoFit
}

// findIDIn looks for an id at either end of a name, as in "1001 Ann Lee", and returns the rest too.
func (x Index) findIDIn(name string) (rest, id string, found []int) {
	words := naming.Words(name)
	for n := min(2, len(words)-1); n > 0; n-- { // an id such as s1001 is two words
		for _, parts := range [][2][]string{{words[:n], words[n:]}, {words[len(words)-n:], words[:len(words)-n]}} {
			id, rest = strings.Join(parts[0], ""), strings.Join(parts[1], " ")
			found = x.byAlias[aliasKey(id)]
			if naming.IsNumber(parts[0][n-1]) && len(found) == 1 && x.entries[found[0]].sharesWord(rest) {
				return rest, id, found
			}
		}
	}
	return name, "", nil
}

// Logins returns the entry's ids, logins and addresses without their domains, folded.
func (e Entry) Logins() (logins []string) {
	for _, alias := range e.aliases {
		mailbox, _, _ := strings.Cut(alias, "@")
		logins = append(logins, squeeze(mailbox))
	}
	return logins
}

// sharesWord reports whether a name has a word of the entry's, or the entry has only an id.
func (e Entry) sharesWord(name string) bool {
	return e.Name == e.ID || slices.ContainsFunc(naming.Words(e.Name), func(word string) bool {
		return len(word) > 1 && strings.Contains(squeeze(name), word)
	})
}
