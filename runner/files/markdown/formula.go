package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

var (
	formulaKind = ast.NewNodeKind("Formula")
	displayKind = ast.NewNodeKind("Display")
	twoDollars  = []byte("$$")
)

// Formula is $...$ or $$...$$ within a paragraph.
type Formula struct {
	ast.BaseInline
	Lines     text.Lines
	IsDisplay bool
}

func (*Formula) Kind() ast.NodeKind          { return formulaKind }
func (n *Formula) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

// Display is a formula that opens a line with $$. As a block, none of its lines is taken for a list or a heading.
type Display struct {
	ast.BaseBlock
	Lines text.Lines
}

func (*Display) Kind() ast.NodeKind          { return displayKind }
func (n *Display) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

// indexUnescaped is bytes.Index, but it passes over whatever follows a backslash.
func indexUnescaped(line, mark []byte) int {
	for i := 0; i < len(line); i++ {
		if line[i] == '\\' {
			i++
		} else if bytes.HasPrefix(line[i:], mark) {
			return i
		}
	}
	return -1
}

// opens and closes say whether the single dollar at i can bound a formula. Those in "$5 or $6" cannot.
func opens(line []byte, i int) bool { return i+1 < len(line) && !util.IsSpace(line[i+1]) }

func closes(line []byte, i int) bool {
	return i > 0 && !util.IsSpace(line[i-1]) && (i+1 == len(line) || !util.IsNumeric(line[i+1]))
}

// maskBars returns a copy in which the bars of a formula such as $|x|$ cannot end a table's cell.
func maskBars(source []byte) []byte {
	masked := bytes.Clone(source)
	for line := range bytes.Lines(masked) {
		start := -1
		for i := 0; i < len(line); i++ {
			switch {
			case line[i] == '\\':
				i++
			case line[i] != '$':
			case start >= 0 && i > start+1 && closes(line, i):
				copy(line[start:i], bytes.ReplaceAll(line[start:i], []byte("|"), []byte("/")))
				start = -1
			case opens(line, i):
				start = i
			default:
				start = -1
			}
		}
	}
	return masked
}

type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte{'$'} }

func (formulaParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	n, mark := &Formula{IsDisplay: bytes.HasPrefix(line, twoDollars)}, twoDollars
	n.Init(n)
	if !n.IsDisplay {
		if !opens(line, 0) {
			return nil
		}
		mark = mark[:1]
	}
	block.Advance(len(mark))
	for {
		line, segment := block.PeekLine()
		if line == nil {
			return nil
		}
		if end := indexUnescaped(line, mark); end >= 0 {
			if !n.IsDisplay && !closes(line, end) {
				return nil
			}
			n.Lines.AppendSegment(segment.WithStop(segment.Start + end - segment.Padding))
			block.Advance(end + len(mark))
			return n
		}
		n.Lines.AppendSegment(segment)
		block.AdvanceLine()
	}
}

type displayParser struct{}

func (displayParser) Trigger() []byte                             { return []byte{'$'} }
func (displayParser) CanInterruptParagraph() bool                 { return true }
func (displayParser) CanAcceptIndentedLine() bool                 { return false }
func (displayParser) Close(ast.Node, text.Reader, parser.Context) {}

func (displayParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	rest, found := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), twoDollars)
	endsLater := found && !bytes.Contains(rest, twoDollars) && bytes.Contains(reader.Source()[segment.Stop:], twoDollars)
	if !endsLater || hasOpenFormula(pc.LastOpenedBlock().Node, reader.Source()) {
		return nil, parser.NoChildren
	}
	n := &Display{}
	n.Init(n)
	n.Lines.AppendSegment(text.NewSegment(segment.Stop-len(rest), segment.Stop))
	reader.AdvanceToEOL()
	return n, parser.NoChildren
}

// hasOpenFormula reports whether n is a paragraph that still waits for a closing $$.
func hasOpenFormula(n ast.Node, source []byte) bool {
	paragraph, ok := n.(*ast.Paragraph)
	return ok && bytes.Count(text.NewLinesFromSegments(paragraph.Source()).Bytes(source), twoDollars)%2 == 1
}

func (displayParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	lines := &node.(*Display).Lines
	line, segment := reader.PeekLine()
	if end := indexUnescaped(line, twoDollars); end >= 0 {
		lines.AppendSegment(segment.WithStop(segment.Start + end - segment.Padding))
		reader.Advance(end + len(twoDollars))
		return parser.Close
	}
	lines.AppendSegment(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}
