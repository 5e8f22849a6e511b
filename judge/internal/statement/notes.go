package statement

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extra "github.com/yuin/goldmark/v2/extension/ast"
	goldtext "github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"example.com/cpjudge/runner/files/markdown"
	"example.com/cpjudge/runner/files/text"
)

// What a statement holds but does not show may be the jury's notes, so nothing that is written from it has them.

// note matches the ways to write a comment. Its first group is a mark that only looks like the start of one,
// and its others the name of an element that is not shown.
var note = text.Regexp(`(?im)` + strings.Join([]string{
	`(\\[<\[{]|!\[)`,
	`<(?:(script|style|template)\b|([a-z]\w*)\s(?:[^<>]*\s)?` +
		`(?:hidden\b|style\s*=[^<>]*(?:display\s*:\s*none|visibility\s*:\s*hidden)))[^<>]*>`,
	`(?s:<!--.*?(?:-->|\z))`,
	`(?s:<\?[a-z\s].*?\?>|<!\[CDATA\[.*?\]\]>)|<![a-z][^<>]*>`,
	`(?s:\{%-?\s*comment\s*-?%\}.*?\{%-?\s*endcomment\s*-?%\}|\{::comment\}.*?\{:/(?:comment)?\})`,
	// A definition that leads nowhere is meant as a comment, even where it is no definition to a parser.
	`\[[^\[\]\n]*\]:[ \t]*(?:#|<>)[ \t]*(?:\((?:[^()]|\([^()]*\))*\)|"(?:.+\n)*?.*"|[ \t(].*)[ \t]*$`,
	`\[(?://|comment)\]:.*`,
	`\[\]\([^\s()]*(?:\s+"[^"]*")?\)`,
}, "|"))

// withoutComments returns the source less the comments outside its code and formulas.
func (s *Statement) withoutComments() string {
	literal := s.literalParts()
	var cuts []text.Splice
	for at := 0; ; {
		m := note().FindSubmatchIndex(s.source[at:])
		if m == nil {
			return text.Spliced(string(s.source), cuts)
		}
		group := func(n int) string { return string(s.source[at+max(0, m[2*n]) : at+max(0, m[2*n+1])]) }
		start, stop, isMark, element := at+m[0], at+m[1], group(1) != "", group(2)+group(3)
		for len(literal) > 0 && literal[0].Stop <= start {
			literal = literal[1:]
		}
		switch {
		case len(literal) > 0 && literal[0].Start <= start:
			stop = literal[0].Stop
		case element != "":
			if length := contentLength(s.source[stop:], element); length >= 0 || group(3) != "" {
				stop += max(0, length)
				cuts = append(cuts, text.Splice{Start: start, End: stop})
			}
		case !isMark:
			cuts = append(cuts, text.Splice{Start: start, End: stop})
		}
		at = stop
	}
}

// literalParts returns the places of the code and the formulas, in order.
func (s *Statement) literalParts() (parts []goldtext.Index) {
	addLines := func(lines goldtext.Lines) {
		for _, line := range lines.Segments() {
			parts = append(parts, goldtext.NewIndex(line.Start, line.Stop))
		}
	}
	walk(s.root, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.CodeSpan:
			parts = append(parts, n.Value.Indices()...)
		case *ast.CodeBlock:
			addLines(n.Value)
		case *markdown.Formula:
			addLines(n.Lines)
		case *markdown.Display:
			addLines(n.Lines)
		}
	})
	return parts
}

// contentLength returns how much of rest belongs to an element that was just opened, or -1 if it is never closed.
func contentLength(rest []byte, element string) int {
	tag := regexp.MustCompile(`(?i)<(/?)` + element + `\b[^<>]*>`)
	for at, depth := 0, 1; ; {
		m := tag.FindSubmatchIndex(rest[at:])
		if m == nil {
			return -1
		}
		at += m[1]
		if m[2] == m[3] {
			depth++
		} else if depth--; depth == 0 {
			return at
		}
	}
}

// withoutUnused returns the source less the definitions of links and footnotes that nothing refers to.
func (s *Statement) withoutUnused() string {
	used := map[string]bool{}
	walk(s.root, func(n ast.Node) {
		if label, defines := s.labelOf(n); !defines {
			used[label] = true
		}
	})
	var cuts []text.Splice
	walk(s.root, func(n ast.Node) {
		label, defines := s.labelOf(n)
		if defines && !used[label] {
			cuts = append(cuts, text.Splice{Start: n.Pos(), End: s.endOf(n)})
		} else if defines {
			delete(used, label) // only the first definition counts
		}
	})
	return text.Spliced(string(s.source), cuts)
}

// labelOf returns the label that a node defines or uses, if any.
// It knows a link's definition by the place of its address, since [a][] keeps no label.
func (s *Statement) labelOf(n ast.Node) (label string, defines bool) {
	switch n := n.(type) {
	case *ast.Link:
		return fmt.Sprint(n.Destination.Index()), false
	case *ast.Image:
		return fmt.Sprint(n.Destination.Index()), false
	case *ast.LinkReferenceDefinition:
		return fmt.Sprint(n.Destination.Index()), true
	case *extra.FootnoteReference:
		return "^" + util.ToLinkReference(n.Label.Bytes(s.source)), false
	case *extra.FootnoteDefinition:
		return "^" + util.ToLinkReference(n.Label.Bytes(s.source)), true
	}
	return "", false
}

// endOf returns where the last line of a block ends.
func (s *Statement) endOf(block ast.Node) int {
	end := len(s.source)
	for n := block; n != nil; n = n.Parent() {
		if next := n.NextSibling(); next != nil && next.Pos() > block.Pos() {
			end = bytes.LastIndexByte(s.source[:next.Pos()], '\n')
			break
		}
	}
	own := s.source[block.Pos():max(end, block.Pos())]
	return block.Pos() + len(own) - len(blankLines().Find(own))
}

// blankLines matches those at the end of a block, which may be in a quote.
var blankLines = text.Regexp(`(\n[ \t>]*)*\z`)
