package examples

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
)

// example is one Input with its Output.
type example struct {
	file    string
	page    string // all of that file
	line    int
	names   []string // of each argument; empty where the text gives none
	args    []any
	results []any // that are right; none if the Output is blank or missing
	prefix  bool  // the result is the first items of a changed argument
	// followsUp means that it comes after a heading under which a statement may pose a harder problem.
	followsUp bool
	// fault is why the Output cannot be read. It waits, as an unsupported problem is better refused as that.
	fault error
}

// markup is what Markdown may put around a label.
const markup = `[ \t>*_#-]*`

var (
	inputLabel  = text.Regexp(`(?im)^` + markup + `(?:input|输入)[ *_]*(?:[:：][*_]*|$)`)
	outputLabel = text.Regexp(`(?im)\A` + markup + `(?:output|输出)[ *_]*(?:[:：][*_]*|$)`)
	loneOutput  = text.Regexp(`(?im)^` + markup + `(?:output|输出)[ *_]*[:：]`)
	followUp    = text.Regexp(`(?im)^` + markup + `(?:follow[ -]?up|进阶|拓展)`)
	heading     = text.Regexp(`(?i)\A` + markup + `(?:(?:input|example|explanation|constraints|note|follow)\b|` +
		`输入|示例|解释|说明|提示|注意|进阶|//|\z)`)
	filler    = text.Regexp("\\A(?:```[a-z]*\n|[\\s,，`>])*")
	valueName = text.Regexp(`\A(?:\p{Han}+ *)?(\w*)\s*=\s*`)
	// As in 2, nums = [1,2,_].
	countAndItems = text.Regexp(`\A(\d+)\s*[,，]\s*\w+\s*=\s*\[((?:"(?:[^"\\]|\\.)*"|[^\]"])*?)[\s,_]*\]`)
	// As in Return 2, and the first 2 characters of the input array should be: ["a","2"].
	countInWords = text.Regexp(`\A(?:Return|返回) *(\d+) *[,，][^\[\n]*\[((?:"(?:[^"\\]|\\.)*"|[^\]"])*?)[\s,_]*\]`)
	alternative  = text.Regexp(`\A[ \t]*(?:or\b|或者?)\s*`)
	restOfLine   = text.Regexp("\\A[ \t`*.。;；]*(?:[(（].*)?")
	explanation  = text.Regexp(`(?i)\A` + markup + `(?:explanation|解释)[ *_]*[:：][*_]*`)
	conjunction  = text.Regexp("\\A`? *(?:[,，] *(?:and|or)?|and|or|和|或)")
	lead         = text.Regexp(`(?i)\A\s*(?:the |an?other )?(?:outputs?|answers?|returning|output of)?`)
	alsoAccepted = text.Regexp(`\A(?:(?:is|are|would) also (?:be |have been )?(?:an? )?` +
		`(?:accept|correct|valid answer)|(?:也|同样)[^不\n]{0,12}(?:答案|正确))`)
	either  = text.Regexp(`(?i)\A\s*either\b`)
	bothAre = text.Regexp(`\A(?:are both|都是)`)
	// A copy from a page has these in place of spaces, or for no reason.
	oddSpaces = strings.NewReplacer("\u00a0", " ", "\u3000", " ", "\u200b", "", "\r", "\n")
)

// scanner moves through a text.
type scanner struct {
	rest string
	line int
}

func (s *scanner) advance(n int) {
	s.line += strings.Count(s.rest[:n], "\n")
	s.rest = s.rest[n:]
}

// take moves past what a pattern matches here, and returns its groups, or nil.
func (s *scanner) take(pattern func() *regexp.Regexp) []string {
	groups := pattern().FindStringSubmatch(s.rest)
	if groups != nil {
		s.advance(len(groups[0]))
	}
	return groups
}

func (s *scanner) expected(what string) error {
	if s.rest == "" {
		return fmt.Errorf("line %d: expected %s, but the text ends", s.line, what)
	}
	got, _, _ := strings.Cut(s.rest, "\n")
	return fmt.Errorf("line %d: expected %s, got %.40q", s.line, what, got)
}

// parse reads the examples in clean text, and passes over the rest of a statement.
func parse(text string) (examples []example, _ error) {
	s := &scanner{rest: oddSpaces.Replace(text), line: 1}
	for followsUp := false; ; {
		label := inputLabel().FindStringIndex(s.rest)
		prose := s.rest
		if label != nil {
			prose = s.rest[:label[0]]
		}
		if lone := loneOutput().FindStringIndex(prose); lone != nil {
			s.advance(lone[0])
			return nil, s.expected("Input: before this")
		} else if label == nil {
			return examples, nil
		}
		s.advance(label[1])
		e, err := s.example()
		if err != nil {
			return nil, err
		}
		followsUp = followsUp || followUp().MatchString(prose)
		e.followsUp = followsUp
		examples = append(examples, e)
	}
}

func (s *scanner) example() (e example, _ error) {
	e.line = s.line
	for {
		s.take(filler)
		name := ""
		if named := s.take(valueName); named != nil {
			name = named[1]
		} else if e.args != nil && s.take(outputLabel) != nil {
			e.fault = s.output(&e)
			return e, nil
		} else if e.args != nil && heading().MatchString(s.rest) {
			return e, nil
		}
		value, err := s.value(0)
		if err != nil {
			return e, err
		}
		e.names, e.args = append(e.names, name), append(e.args, value)
	}
}

func (s *scanner) output(e *example) error {
	s.take(filler)
	if heading().MatchString(s.rest) {
		return nil
	}
	groups := s.take(countAndItems)
	if groups == nil {
		groups = s.take(countInWords)
	}
	if groups != nil {
		items, err := (&scanner{"[" + groups[2] + "]", s.line}).value(0)
		list, _ := items.([]any)
		count, _ := strconv.Atoi(groups[1])
		if err == nil && count > len(list) {
			err = fmt.Errorf("line %d: expected %d items in the list, got %d", s.line, count, len(list))
		}
		e.results, e.prefix = []any{list[:min(count, len(list))]}, true
		return err
	}
	for more := true; more; more = s.take(alternative) != nil {
		s.take(valueName)
		value, err := s.value(0)
		if err != nil {
			return err
		}
		e.results = append(e.results, value)
	}
	s.take(restOfLine)
	if !strings.HasPrefix(s.rest, "\n") && !heading().MatchString(s.rest) {
		return s.expected("one value after Output:")
	}
	e.results = append(e.results, s.alsoRight(e.results[0])...)
	return nil
}

// alsoRight returns the values that an explanation starts with, if it goes on to call them answers too.
func (s *scanner) alsoRight(output any) (values []any) {
	s = new(*s) // it only looks ahead
	s.take(filler)
	if s.take(explanation) == nil {
		return nil
	}
	isEither := s.take(either) != nil
	s.take(lead)
	for more := true; more; more = s.take(conjunction) != nil {
		s.take(filler)
		value, err := s.value(0)
		_, isNumber := value.(json.Number)
		if err != nil || isNumber && !isEither || reflect.TypeOf(value) != reflect.TypeOf(output) {
			return nil
		}
		values = append(values, value)
	}
	hasOutput := slices.ContainsFunc(values, func(value any) bool { return reflect.DeepEqual(value, output) })
	s.take(filler)
	if alsoAccepted().MatchString(s.rest) || hasOutput && (isEither || bothAre().MatchString(s.rest)) {
		return values
	}
	return nil
}

// maxNesting is above that of any signature's values.
const maxNesting = signature.MaxDepth + signature.MaxNesting + 1

var (
	// Besides JSON's values, the site's pages have strings in single quotes, and people type Python's words.
	scalar = text.Regexp(`\A(?:"(?:[^"\\\n]|\\.)*"|'[^'\\\n]*'|[\w+-]+(?:\.\d[\w+-]*)?)`)
	words  = map[string]any{"True": true, "False": false, "None": nil}
)

// value reads one that lies inside depth lists.
func (s *scanner) value(depth int) (value any, _ error) {
	if strings.HasPrefix(s.rest, "[") && depth < maxNesting {
		return s.list(depth)
	}
	word := scalar().FindString(s.rest)
	value, known := words[word]
	if strings.HasPrefix(word, "'") {
		value, known = word[1:len(word)-1], true
	} else if bits, err := strconv.ParseUint(word, 2, 32); len(word) == 32 && err == nil {
		// No integer has so many digits, so they are bits.
		value, known = json.Number(strconv.FormatUint(bits, 10)), true
	} else if !known && json.Valid([]byte(word)) {
		value, known = json.Number(word), true
		if !strings.ContainsAny(word[:1], "-0123456789") {
			_ = json.Unmarshal([]byte(word), &value) // it is valid
		}
	}
	if !known {
		return nil, s.expected(`a value such as 5, "abc", true, null or [1,2]`)
	}
	s.advance(len(word))
	return value, nil
}

// list allows a comma after the last item.
func (s *scanner) list(depth int) (any, error) {
	items := []any{}
	s.skip("[")
	for !s.skip("]") {
		item, err := s.value(depth + 1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
		if !s.skip(",") && !s.skip("，") && !strings.HasPrefix(s.rest, "]") {
			return nil, s.expected("a comma or ]")
		}
	}
	return items, nil
}

// skip moves past white space, and then past the mark if that follows.
func (s *scanner) skip(mark string) bool {
	s.advance(len(s.rest) - len(strings.TrimLeft(s.rest, " \t\n")))
	found := strings.HasPrefix(s.rest, mark)
	if found {
		s.advance(len(mark))
	}
	return found
}
