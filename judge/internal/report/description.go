package report

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

// Description is that of a problem's input, for [JSON].
type Description struct {
	Schema      int      `json:"schema"`
	Problem     string   `json:"problem"`
	From        string   `json:"from"` // "author", "statement" or "samples"
	Function    string   `json:"function,omitempty"`
	InputFormat string   `json:"input_format"`
	Constraints []string `json:"constraints"`
	Assumed     []string `json:"assumed"`
	Unread      []string `json:"unread"`
}

// DescriptionOf parts what was read from what is only assumed.
func DescriptionOf(p *problem.Problem) Description {
	d := Description{
		Schema: record.Schema, Problem: p.ID, From: "author", InputFormat: p.InputFormat,
		Constraints: append([]string{}, p.Constraints...), Assumed: []string{}, Unread: []string{},
	}
	if p.Function != nil {
		d.Function = p.Function.String()
	}
	if inferred := p.Inferred; inferred != nil {
		d.From, d.Constraints = "samples", d.Constraints[:len(d.Constraints)-len(inferred.Assumed)]
		d.Assumed, d.Unread = append(d.Assumed, inferred.Assumed...), append(d.Unread, inferred.Unread...)
		if inferred.HasStatement {
			d.From = "statement"
		}
	}
	return d
}

// TOML writes the keys, for a problem's table in problems.toml.
func (d Description) TOML() string {
	var out strings.Builder
	if d.From == "samples" {
		out.WriteString("# No statement describes the input, so this is a guess from the samples.\n")
	}
	if d.Function != "" {
		fmt.Fprintf(&out, "function = %s\n", tomlString(d.Function))
	} else {
		fmt.Fprintf(&out, "input_format = %s\n", tomlString(d.InputFormat))
	}
	out.WriteString("constraints = [\n")
	for _, constraint := range d.Constraints {
		fmt.Fprintf(&out, "  %s,\n", tomlString(constraint))
	}
	for _, constraint := range d.Assumed {
		fmt.Fprintf(&out, "  %s, # assumed from the samples\n", tomlString(constraint))
	}
	out.WriteString("]\n")
	for _, sentence := range d.Unread {
		fmt.Fprintf(&out, "# unread: %s\n", Escape(sentence))
	}
	return out.String()
}

// tomlString spares the backslashes where it can. JSON's strings are TOML's too.
func tomlString(s string) string {
	needsEscape := func(r rune) bool { return r == '\'' || !unicode.IsPrint(r) }
	if strings.ContainsAny(s, `"\`) && !strings.ContainsFunc(s, needsEscape) {
		return "'" + s + "'"
	}
	return signature.JSON(s)
}

// described says where new inputs come from, unless the problem's author has said it all.
func (p *Printer) described(of *problem.Problem, assumed []string) {
	switch inferred := of.Inferred; {
	case inferred != nil && !inferred.HasStatement:
		p.Notef("guessed from the samples; to correct it, add a --where, or edit these flags and add them:")
		if of.Function != nil {
			p.flags(of.Constraints)
		} else {
			p.flags(of.Constraints, Command("--input-format", of.InputFormat))
		}
		return
	case inferred != nil:
		p.Notef("the inputs follow the statement; judge show PROBLEM --description prints what was read")
	}
	if assumed != nil && of.Inferred != nil {
		p.Notef("where it was not read or says nothing, these are assumed from the samples:")
	} else if assumed != nil {
		p.Notef("some values have no bounds, so these are assumed:")
	}
	if assumed != nil {
		p.flags(assumed)
	}
}

// unread shows the sentences that may forbid an input which the judge has made.
func (p *Printer) unread(of *problem.Problem) {
	if of.Inferred == nil || of.Inferred.Unread == nil {
		return
	}
	p.Linef("  %s", p.bold("not understood, so check that the input keeps to this:"))
	for _, sentence := range of.Inferred.Unread {
		p.paragraph(indent, sentence)
	}
}

// flags notes some, and then a --where for each constraint, on lines that a shell joins.
func (p *Printer) flags(constraints []string, flags ...string) {
	for _, constraint := range constraints {
		flags = append(flags, Command("--where", constraint))
	}
	line := " "
	for _, flag := range flags {
		if line != " " && widthOf(line+flag)+3 > p.width {
			p.Notef("%s \\", Styled(line))
			line = " "
		}
		line += " " + flag
	}
	p.Notef("%s", Styled(line))
}
