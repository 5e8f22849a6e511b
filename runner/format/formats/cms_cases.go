package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/cpjudge/runner/files/text"
)

// readCasesLine reads a line of gen/cases.gen: a command after a colon, or else a generator's arguments.
func (f *genFile) readCasesLine(line, _ string) error {
	command, isCommand := strings.CutPrefix(line, ":")
	words, err := shellquote.Split(command)
	switch {
	case line == "":
		return nil
	case err != nil && (!isCommand || strings.HasPrefix(strings.TrimSpace(command), "RUN")):
		return errors.New("a quote is left open")
	case err != nil:
		words = strings.Fields(command)
	}
	if !isCommand {
		return f.run(f.generator, words)
	} else if len(words) < 2 {
		return fmt.Errorf("%.40q is not a whole command", line)
	}
	switch name, rest := words[1], words[2:]; words[0] {
	case "RUN":
		return f.run(name, rest)
	case "COPY":
		return f.copy(strings.Join(words[1:], " "))
	case "SUBTASK":
		return f.startSubtask(name, strings.Join(rest, ""))
	case "STDEP":
		f.includes[f.current()] = append(f.includes[f.current()], words[1:]...)
	case "GEN":
		if len(rest) == 0 {
			f.generator = name
		} else {
			f.generators.add(name, rest)
		}
	case "VAL":
		if len(rest) == 0 {
			return f.validateWith(name)
		}
		f.validators.add(name, rest)
	case "CONSTRAINT":
		c, err := parseConstraint(strings.Join(words[1:], " "))
		f.bounds[len(f.subtasks)] = append(f.bounds[len(f.subtasks)], c)
		return err
	default:
		return fmt.Errorf("the command %.40q is unknown", words[0])
	}
	return nil
}

// constraint is a chain of comparisons between whole numbers and a generator's arguments, such as 1 <= $N < $M.
type constraint struct {
	text                string
	operands, operators []string
}

var (
	comparison        = text.Regexp(`[<>]=?|=`)
	constraintOperand = text.Regexp(`^(\$\S+|[-+]?\d+)$`)
)

func parseConstraint(text string) (constraint, error) {
	c := constraint{text, comparison().Split(text, -1), comparison().FindAllString(text, -1)}
	for i := range c.operands {
		c.operands[i] = strings.TrimSpace(c.operands[i])
		if c.operators == nil || !constraintOperand().MatchString(c.operands[i]) {
			return c, fmt.Errorf("%.40q is not a constraint such as 1 <= $N <= 100", text)
		}
	}
	return c, nil
}

// isBroken reports whether a comparison fails. The chain ends at an argument that is missing or is no whole number.
func (c constraint) isBroken(arguments map[string]string) bool {
	var last int64
	for i, operand := range c.operands {
		value, err := strconv.ParseInt(cmp.Or(arguments[operand], operand), 10, 64)
		if err != nil {
			return false
		}
		if relation := "<=>"[cmp.Compare(last, value)+1]; i > 0 && strings.IndexByte(c.operators[i-1], relation) < 0 {
			return true
		}
		last = value
	}
	return false
}

// checkBounds holds a generator's arguments, which have these names, to the constraints that are in force.
func (f *genFile) checkBounds(names, args []string) error {
	arguments := map[string]string{}
	for i := range min(len(names), len(args)) {
		arguments["$"+names[i]] = args[i]
	}
	for _, c := range slices.Concat(f.bounds[0], f.bounds[len(f.subtasks)]) {
		if c.isBroken(arguments) {
			return fmt.Errorf("this test breaks the constraint %.80s", c.text)
		}
	}
	return nil
}
