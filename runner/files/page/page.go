// Package page takes a problem's statement apart: HTML as a browser saves it, text as it copies it, Markdown or LaTeX.
//
// Each of those becomes a list of blocks of plain text, with formulas between dollars and literal text between
// backquotes. From there on one path serves every site: headings give the blocks their roles. Nothing here knows
// what a sentence means.
package page

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/runner/files/markdown"
	"example.com/cpjudge/runner/files/text"
)

// The limits on a page. Browsers save fonts and pictures within one, and users paste large examples.
const (
	MaxBytes    = 16 << 20
	maxMarkdown = 256 << 10
	maxDepth    = 512
	maxBlocks   = 1 << 20
)

// Lost stands for a formula that the page does not spell, such as one that is a picture.
const Lost = "▯"

// Kind is the sort of a block.
type Kind uint8

// The kinds.
const (
	Paragraph Kind = iota
	Item           // of a list
	Heading
	Verbatim // its lines and spaces matter
)

// Block is a part of a page.
type Block struct {
	Kind Kind
	Text string
}

// document is what any markup becomes.
type document struct {
	title  string
	blocks []Block
	margin []Block // what a site has around the statement: its menus, the user's name, and perhaps the limits
}

// Section is the blocks under one heading.
type Section struct {
	Role    Role
	Heading string
	Blocks  []Block
}

// Sample is an input with its answer.
type Sample struct {
	Input, Answer string
	HasAnswer     bool
	// IsJoined means that Input holds the answer too, as a copy of a table runs its cells together.
	IsJoined bool
}

// Page is a statement.
type Page struct {
	Title    string
	Sections []Section
	Samples  []Sample
	// Text is the whole, for a reader of a function's examples. Where HasLines is set, it is the file itself.
	Text     string
	HasLines bool

	Time                  time.Duration // 0 if it is not stated, as Memory is
	Memory                int64
	InputFile, OutputFile string
	IsInteractive         bool
}

// Blocks returns those of all the sections that have a role.
func (p *Page) Blocks(role Role) (blocks []Block) {
	for _, s := range p.Sections {
		if s.Role == role {
			blocks = append(blocks, s.Blocks...)
		}
	}
	return blocks
}

// DescribesInput reports whether the page has a section on the input, as those about a function have not.
func (p *Page) DescribesInput() bool {
	return slices.ContainsFunc(p.Blocks(Input), func(b Block) bool { return strings.TrimSpace(b.Text) != "" })
}

// HasProse reports whether there is any more to the page than examples.
func (p *Page) HasProse() bool {
	story := slices.DeleteFunc(p.Blocks(Story), func(b Block) bool { return strings.TrimSpace(b.Text) == "" })
	isSentence := func(b Block) bool { return isProse(b.Text) && !strings.Contains(b.Text, "=") }
	return p.DescribesInput() || p.Blocks(Constraints) != nil || p.Time != 0 ||
		slices.ContainsFunc(story[:min(len(story), 2)], isSentence)
}

// Extensions are those of the files that can be pages.
var Extensions = []string{".txt", ".md", ".html", ".htm", ".markdown", ".tex"}

var (
	startsHTML  = text.Regexp(`(?i)\A\s*<(?:!doctype|!--|\?xml|(?:html|head|meta|body|div|span|section|p|h[1-4])[\s>])`)
	hasLaTeX    = text.Regexp(`(?m)^\s*\\(?:(?:sub)?section\*?\{|problemname\{|begin\{problem\}|InputFile\b)`)
	hasMarkdown = text.Regexp("(?m)^(?:#{1,4} +[\\pL\\d\\[][^\n#]{2}|```|~~~\\w*$|\\*\\*\\pL)")
	indentedTag = text.Regexp(`(?m)^[ \t]+(</?(?:li|ul|ol|p)>)`) // which would be code to Markdown
	hasTags     = text.Regexp(`</(?:p|pre|strong|b|div)>`)
)

// Parse reads a page, which is UTF-8 with LF for line ends. Its content tells its markup, where its name does not.
func Parse(name string, content []byte) (*Page, error) {
	if len(content) > MaxBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB for a page", MaxBytes>>20)
	}
	content = bytes.ReplaceAll(content, []byte("\r"), []byte("\n")) // a text of old Macs
	if bytes.Count(content, []byte("\n")) > maxBlocks {
		return nil, fmt.Errorf("it has more than the limit of %d lines for a page", maxBlocks)
	}
	extension, start := strings.ToLower(path.Ext(name)), content[:min(len(content), maxMarkdown)]
	isMarkdown := extension == ".md" || extension == ".markdown"
	p := &Page{}
	var d document
	var err error
	isCopy := false
	switch {
	case hasLaTeX().Match(start):
		d, err = fromHTML(latexAsHTML(string(content)), false)
	case (isMarkdown || !startsHTML().Match(start)) && hasMarkdown().Match(start) && len(content) <= maxMarkdown:
		d, err = fromMarkdown(string(content))
		p.HasLines = !hasTags().Match(content)
	case startsHTML().Match(start), hasTags().Match(start):
		d, err = fromHTML(content, false)
	default:
		d.blocks, p.HasLines, isCopy = linesOf(string(content)), true, true
	}
	if err != nil {
		return nil, err
	}
	p.Title, p.Text = d.title, string(content)
	if !p.HasLines {
		p.Text = plainText(d.blocks)
	}
	p.divide(d.blocks)
	p.readHeader(d.margin)
	if isCopy {
		if err := p.checkLineEnds(); err != nil {
			return nil, err
		}
		p.mendCopy()
	}
	return p, nil
}

func fromMarkdown(source string) (document, error) {
	source = indentedTag().ReplaceAllString(markdown.WithoutFrontMatter(source), "$1")
	converted, err := markdown.HTML([]byte(source))
	if err != nil {
		return document{}, err
	}
	return fromHTML(converted, true)
}

func plainText(blocks []Block) string {
	var whole strings.Builder
	for _, b := range blocks {
		whole.WriteString(b.Text + "\n")
	}
	return whole.String()
}
