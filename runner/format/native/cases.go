package native

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

const casesFile = "cases.toml"

var errNoFunction = errors.New("values need a function key in " + setFile + "; " +
	"add one, or write the case's input and answer as text")

// caseSpec is a [case.NAME] table.
type caseSpec struct {
	Input      *literal  `toml:"input"`
	InputFile  *string   `toml:"input_file"`
	Args       any       `toml:"args"`
	Generate   []literal `toml:"generate"`
	Generator  *literal  `toml:"generator"`
	Count      *int      `toml:"count"`
	Skip       []int     `toml:"skip"`
	Answer     *literal  `toml:"answer"`
	AnswerFile *string   `toml:"answer_file"`
	Returns    any       `toml:"returns"`
	OrReturns  []any     `toml:"or_returns"`
	Sample     bool      `toml:"sample"`
	Raw        bool      `toml:"raw"`
	Group      literals  `toml:"group"`
	Points     *float64  `toml:"points"`
	Dialogue   *literal  `toml:"dialogue"`

	TimeLimit   timeLimit `toml:"time_limit"`
	MemoryLimit sizeLimit `toml:"memory_limit"`
	CheckerArgs []literal `toml:"checker_args"`
}

func (l *loader) readCases() error {
	home := l.files.sub(l.home)
	if home.Lacks(casesFile) {
		names, _ := home.Names(".") // only for the hint
		if nearest := text.Nearest(casesFile, names); nearest != "" {
			l.warn("%q is ignored; if it holds the cases, rename it to %s", home.Shown(nearest), casesFile)
		}
		return nil
	}
	data, err := home.readTOML(casesFile)
	if err != nil {
		return err
	}
	tables := map[string]string{}
	return tomlfile.EachEntry(home.Shown(casesFile), data, caseTables, func(table tomlfile.Value) error {
		r := caseReader{loader: l, home: home, table: table}
		c, err := r.read()
		if err != nil {
			return err
		}
		cases, err := r.expand(c)
		for _, c := range cases {
			if err := r.claim(c.Name, tables); err != nil {
				return err
			}
		}
		l.p.Cases = append(l.p.Cases, cases...)
		return err
	})
}

func caseTables(root tomlfile.Value) (tomlfile.Value, error) {
	var file struct{ Case tomlfile.Value }
	err := root.Decode(&file)
	return file.Case, err
}

type caseReader struct {
	caseSpec
	loader *loader
	home   folder
	table  tomlfile.Value
}

func (r *caseReader) read() (problem.Case, error) {
	if err := cmp.Or(checkName(r.table), r.table.Decode(&r.caseSpec)); err != nil {
		return problem.Case{}, err
	}
	c := problem.Case{Name: r.table.Name(), Sample: r.Sample, Raw: r.Raw, Generate: texts(r.Generate), Points: r.Points}
	if c.Points != nil && !problem.Within(*c.Points, 0, 1e9) {
		return c, r.errorf("points", "%v is out of range; give a number from 0 to 1e9", *c.Points)
	}
	if r.loader.p.Function != nil && strings.EqualFold(c.Name, "reuse") {
		return c, r.table.Errorf("the judge uses this name for its own test of a function; rename the case")
	}
	if r.Dialogue != nil {
		c.Dialogue = r.inline(*r.Dialogue)
	}
	if r.TimeLimit != 0 || r.MemoryLimit != 0 {
		c.Limits = &problem.Limits{Time: time.Duration(r.TimeLimit), Memory: int64(r.MemoryLimit)}
	}
	c.CheckerArgs = texts(r.CheckerArgs)
	if err := r.chooseGenerator(&c); err != nil {
		return c, r.blame("generator", err)
	}
	var inputErr, answerErr error
	c.Input, inputErr = r.input()
	c.Answer, answerErr = r.answer()
	groupErr, othersErr := r.join(&c), r.otherAnswers(&c)
	return c, cmp.Or(inputErr, answerErr, r.blame("group", groupErr), r.blame("or_returns", othersErr))
}

func (r *caseReader) chooseGenerator(c *problem.Case) error {
	if r.Generator == nil {
		return nil
	}
	if r.Generate == nil {
		return errors.New("goes with generate, which gives it its arguments; write generate = [] for none")
	}
	name, err := r.loader.p.FindGenerator(string(*r.Generator))
	c.Generator, c.GeneratorName = r.loader.p.Generators[name], name
	return err
}

func (r *caseReader) otherAnswers(c *problem.Case) error {
	for _, given := range r.OrReturns {
		if r.loader.p.Function == nil {
			return errNoFunction
		}
		answer, err := resultData(r.loader.p.Function, given)
		if err != nil {
			return err
		}
		c.OtherAnswers = append(c.OtherAnswers, answer)
	}
	return nil
}

// join puts the case in its groups.
func (r *caseReader) join(c *problem.Case) error {
	for _, given := range r.Group {
		if given == "" {
			continue
		}
		switch name, err := r.loader.groupName(string(given)); {
		case err != nil:
			return err
		case c.Group == "":
			c.Group = name
		case !slices.Contains(c.Groups(), name):
			c.AlsoIn = append(c.AlsoIn, name)
		}
	}
	return nil
}

func (r *caseReader) blame(key string, err error) error {
	if err == nil {
		return nil // looking the key up would cost a tenth of loading
	}
	return blame(r.table.Get(key), err)
}

func (r *caseReader) errorf(key, format string, args ...any) error {
	return r.table.Get(key).Errorf(format, args...)
}

// oneOf returns the key that is given, or "" if none is.
func (r *caseReader) oneOf(keys []string, given ...bool) (key string, err error) {
	for i := range keys {
		if given[i] && key != "" {
			return "", r.errorf(keys[i], "conflicts with %s; keep one of them", key)
		} else if given[i] {
			key = keys[i]
		}
	}
	return key, nil
}

func (r *caseReader) input() (data problem.Data, err error) {
	key, err := r.oneOf([]string{"input", "input_file", "args", "generate"},
		r.Input != nil, r.InputFile != nil, r.Args != nil, r.Generate != nil)
	sig := r.loader.p.Function
	switch {
	case err != nil:
		return nil, err
	case key == "":
		return nil, r.table.Errorf("has no input; give it input, input_file, args or generate")
	case key == "input":
		data = r.inline(*r.Input)
		if sig != nil {
			_, err = sig.ReadArgs(strings.NewReader(string(*r.Input)))
		}
	case key == "input_file":
		data, err = r.home.file(*r.InputFile)
	case key == "args" && sig == nil:
		err = errNoFunction
	case key == "args":
		data, err = argsData(sig, r.Args)
	case r.Generator != nil, r.loader.p.CanGenerate():
	case len(r.loader.p.Generators) > 0:
		err = errors.New(`say which of the generators makes this input, with generator = "NAME"`)
	default:
		err = fmt.Errorf("the problem has no generator; put one at %s, or set input_format or generator in %s",
			r.home.Shown("generator"), setFile)
	}
	return data, r.blame(key, err)
}

func (r *caseReader) answer() (data problem.Data, err error) {
	key, err := r.oneOf([]string{"answer", "answer_file", "returns"},
		r.Answer != nil, r.AnswerFile != nil, r.Returns != nil)
	p := r.loader.p
	switch {
	case err != nil:
		return nil, err
	case key == "answer":
		data = r.inline(*r.Answer)
		if p.Function != nil {
			err = checkResult(p.Function, string(*r.Answer))
		}
	case key == "answer_file":
		data, err = r.home.file(*r.AnswerFile)
	case key == "returns" && p.Function == nil:
		err = errNoFunction
	case key == "returns":
		data, err = resultData(p.Function, r.Returns)
	}
	return data, r.blame(key, err)
}

func (r *caseReader) inline(l literal) problem.Data {
	if !r.Raw && l != "" && l[len(l)-1] != '\n' {
		l += "\n"
	}
	return problem.Text(string(l))
}

// argsData takes a list of values, or their JSON in a string, as TOML has no null.
func argsData(sig *problem.Signature, given any) (_ problem.Data, err error) {
	args, isList := given.([]any)
	if typed, isText := given.(string); isText {
		args, err = signature.ParseJSON(typed)
	} else if !isList {
		err = errors.New("must be a list with a value for each parameter, or their JSON in a string")
	}
	if err != nil {
		return nil, err
	}
	text, err := sig.ArgsText(args)
	return problem.Text(text), err
}

// resultData takes JSON in a string too, where the result can hold null.
func resultData(sig *problem.Signature, given any) (problem.Data, error) {
	_, result := sig.Types()
	typed, isText := given.(string)
	if isText && (result.Holds(signature.NodeValue) || result.Kind == signature.Results) {
		values, err := signature.ParseJSON(typed)
		if err != nil || len(values) != 1 {
			return nil, cmp.Or(err, fmt.Errorf("holds %d values; write one", len(values)))
		}
		given = values[0]
	}
	text, err := sig.ResultText(given)
	return problem.Text(text), err
}

func checkResult(sig *problem.Signature, answer string) error {
	results, err := sig.ReadResults(strings.NewReader(answer))
	if err == nil && len(results) != 1 {
		return fmt.Errorf("holds %d results; write one, or give it as a value in returns", len(results))
	}
	return err
}

// expand returns the cases that a table stands for: c itself, or those of its count.
func (r *caseReader) expand(c problem.Case) ([]problem.Case, error) {
	if r.Count == nil {
		if r.Skip != nil {
			return nil, r.errorf("skip", "leaves out some of the cases of a count; add that key, or remove this one")
		}
		if problem.HasSeriesMark(c.Generate) {
			r.loader.warnAt(r.table.Get("generate"),
				"%s becomes a number only in a case with a count; add that key", problem.SeriesMark)
		}
		return []problem.Case{c}, nil
	}
	count := *r.Count
	switch {
	case c.Input != nil:
		return nil, r.errorf("count", "only a generated case can be repeated; use generate, or remove this key")
	case c.Answer != nil || c.OtherAnswers != nil:
		return nil, r.errorf("count", "one answer cannot serve several inputs; leave the answers to the reference")
	}
	if err := problem.CheckSeries(count, c.Generate, r.loader.counted); err != nil {
		return nil, r.blame("count", err)
	}
	r.loader.counted += count
	skipped := slices.Sorted(slices.Values(r.Skip))
	var cases []problem.Case
	for i := 1; i <= count; i++ {
		if _, isSkipped := slices.BinarySearch(skipped, i); !isSkipped {
			one := c
			one.Name, one.Generate = problem.SeriesName(c.Name, i), problem.SeriesArgs(c.Generate, i)
			cases = append(cases, one)
		}
	}
	return cases, nil
}

// claim refuses a name that a count and another table both give. tables has the table of each case so far.
func (r *caseReader) claim(name string, tables map[string]string) error {
	folded := strings.ToLower(name)
	if other, taken := tables[folded]; taken {
		return r.table.Errorf("gives a case the name %q, as the table %q does; rename one of the two", name, other)
	}
	tables[folded] = r.table.Name()
	return nil
}
