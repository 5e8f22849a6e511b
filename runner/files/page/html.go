package page

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"example.com/cpjudge/runner/files/text"
)

// effect is what an element does to the text.
type effect uint8

const (
	inline effect = iota
	hidden
	block
	item
	heading
	verbatim
	quote // its paragraphs are the lines of one block, as in a layout
	formula
	literal
	lineBreak
	picture
	subscript
	superscript
	title
	statement // what is around it is the site's own
	// MathML, for a formula that has no TeX beside it.
	mathRoot
	mathScripts
	mathText
	annotation
)

// effects is by tag, by .class or by #id. All that is particular to a site's markup is here.
var effects = table(map[effect]string{
	hidden: "script style template noscript svg nav footer select textarea button rt mjx-math " +
		".katex-html .MathJax .MathJax_Preview .MathJax_Display .MathJax_CHTML .MathJax_SVG .MathJax_SVG_Display " +
		".input-output-copier .btn .div-btn-copy .copy-button .illustration",
	block: "p div section article main header center ul ol dl dt dd table tr td th hr figure details summary " +
		"form",
	item:        "li",
	heading:     "h1 h2 h3 h4 h5 h6 .section-title",
	verbatim:    "pre",
	quote:       "blockquote",
	formula:     "var .tex-span .math",
	literal:     "code tt kbd samp .tex-font-style-tt .ttfamily",
	lineBreak:   "br",
	picture:     "img",
	subscript:   "sub",
	superscript: "sup",
	title:       "title",
	statement:   ".problem-statement .problembody #task-statement",
	mathRoot:    "math",
	mathScripts: "msub msup msubsup munder munderover mfrac",
	mathText:    "mtext",
	annotation:  "annotation",
})

// mathPatterns spell those elements in TeX. Each bar stands for a child.
var mathPatterns = map[string]string{
	"msub": "|_{|}", "munder": "|_{|}", "msup": "|^{|}", "msubsup": "|_{|}^{|}", "munderover": "|_{|}^{|}",
	"mfrac": `\frac{|}{|}`,
}

var voidTags = strings.Fields("area base br col embed hr img input link meta source track wbr")

// closedByNext are the tags whose end may be left out before another of them.
var closedByNext = strings.Fields("p li td th tr dt dd option")

func table[T comparable](words map[T]string) func() map[string]T {
	return sync.OnceValue(func() map[string]T {
		byWord := map[string]T{}
		for value, list := range words {
			for word := range strings.FieldsSeq(list) {
				byWord[word] = value
			}
		}
		return byWord
	})
}

// element is one that is open.
type element struct {
	tag    string
	effect effect
	start  int      // of its text
	after  []string // in MathML, what follows each child that is still to come
}

// converter turns tags into blocks, in one pass.
type converter struct {
	document
	statementEnd int    // among the blocks, of the latest such element
	text         []byte // of the block so far
	formulaEnd   int    // in that, of the latest
	open         []element
	within       [annotation + 1]int // how many of those have each effect
	tags         map[string]int      // and each tag
	// keepsLines is for Markdown, where a line of a sample may have been typed with no fence around it.
	keepsLines bool
	hasEnglish bool
}

func fromHTML(source []byte, keepsLines bool) (document, error) {
	c := &converter{tags: map[string]int{}, keepsLines: keepsLines}
	c.hasEnglish = bytes.Contains(source, []byte(`class="lang-en"`))
	tokens := html.NewTokenizer(bytes.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		switch kind {
		case html.TextToken:
			c.write(tokens.Text())
		case html.StartTagToken, html.SelfClosingTagToken:
			tag, attributes := readTag(tokens)
			c.start(tag, attributes)
			if kind == html.SelfClosingTagToken || slices.Contains(voidTags, tag) {
				c.end(tag)
			}
		case html.EndTagToken:
			tag, _ := tokens.TagName()
			c.end(string(tag))
		}
		if len(c.open) > maxDepth {
			return document{}, fmt.Errorf("its elements nest deeper than the limit of %d for a page", maxDepth)
		} else if len(c.blocks) > maxBlocks {
			return document{}, fmt.Errorf("it has more than the limit of %d paragraphs for a page", maxBlocks)
		}
	}
	for len(c.open) > 0 {
		c.pop()
	}
	c.flush()
	if c.statementEnd > 0 && countVerbatim(c.blocks[c.statementEnd:]) == 0 { // a stray end tag may leave samples out
		c.setAside()
	}
	return c.document, nil
}

// setAside takes out what has come since the latest statement, or before the first.
func (c *converter) setAside() {
	if c.within[statement] == 0 {
		c.margin, c.blocks = append(c.margin, c.blocks[c.statementEnd:]...), c.blocks[:c.statementEnd]
	}
}

// attributes are those that matter.
type attributes struct {
	id, class, alt, kind string
	isHidden             bool
}

func readTag(tokens *html.Tokenizer) (string, attributes) {
	tag, more := tokens.TagName()
	var a attributes
	for more {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		switch string(key) {
		case "class":
			a.class = string(value)
		case "id":
			a.id = string(value)
		case "alt":
			a.alt = string(value)
		case "type":
			a.kind = string(value)
		case "hidden":
			a.isHidden = true
		}
	}
	return string(tag), a
}

func (c *converter) effectOf(tag string, a attributes) effect {
	if tag == "script" && strings.HasPrefix(a.kind, "math/tex") {
		return formula
	} else if a.isHidden {
		return hidden
	} else if tag == "mjx-container" { // it has MathJax 2's class, but no TeX beside it
		return inline
	}
	if e, ok := effects()["#"+a.id]; ok {
		return e
	}
	for class := range strings.FieldsSeq(a.class) {
		if class == "lang-ja" && c.hasEnglish {
			return hidden
		} else if e, ok := effects()["."+class]; ok {
			return e
		}
	}
	return effects()[tag]
}

func (c *converter) start(tag string, a attributes) {
	if n := len(c.open); n > 0 && c.open[n-1].tag == tag && slices.Contains(closedByNext, tag) {
		c.pop()
	}
	e := element{tag: tag, effect: c.effectOf(tag, a)}
	if c.within[hidden] > 0 {
		e.effect = inline
	}
	switch e.effect {
	case block, item, heading, verbatim, quote, title:
		c.endBlock()
	case statement:
		c.endBlock()
		c.setAside()
	case lineBreak:
		c.text = append(c.text, '\n')
	case picture:
		if strings.Contains(a.class, "formula") || strings.Contains(a.class, "math") {
			c.text = append(c.text, "$"+cmp.Or(a.alt, Lost)+"$"...)
		}
	case literal:
		c.labelFence(a.class)
	case annotation:
		if i := slices.IndexFunc(c.open, func(e element) bool { return e.effect == mathRoot }); i >= 0 {
			c.text = c.text[:min(len(c.text), c.open[i].start)]
		}
	case mathScripts:
		parts := strings.Split(mathPatterns[tag], "|")
		c.text, e.after = append(c.text, parts[0]...), parts[1:]
	}
	before, _ := c.marks(e.effect)
	if before == "$" && c.formulaEnd == len(c.text) && bytes.HasSuffix(c.text, []byte("$")) {
		c.text[len(c.text)-1] = ' ' // two dollars together would be one mark
	} else {
		c.text = append(c.text, before...)
	}
	e.start = len(c.text)
	c.open = append(c.open, e)
	c.within[e.effect]++
	c.tags[tag]++
}

var sampleFence = text.Regexp(`^language-(input|output)(\d*)`)

// labelFence gives a heading to a sample whose fence names it, as in ```input1.
func (c *converter) labelFence(class string) {
	if m := sampleFence().FindStringSubmatch(class); m != nil {
		c.blocks = append(c.blocks, Block{Heading, "Sample " + m[1] + " " + m[2]})
	}
}

// marks returns what goes around an element's text.
func (c *converter) marks(e effect) (before, after string) {
	isMath := c.within[formula]+c.within[mathRoot] > 0
	switch {
	case (e == formula || e == mathRoot) && !isMath:
		return "$", "$"
	case e == literal && c.within[verbatim]+c.within[literal] > 0:
	case e == literal && !isMath:
		return "`", "`"
	case e == literal:
		return `\texttt{`, "}"
	case e == mathText:
		return `\text{`, "}"
	case e == subscript:
		return "_{", "}"
	case e == superscript:
		return "^{", "}"
	}
	return "", ""
}

func (c *converter) end(tag string) {
	for closed := c.tags[tag] == 0; !closed; {
		closed = c.pop().tag == tag
	}
}

func (c *converter) pop() element {
	e := c.open[len(c.open)-1]
	switch e.effect {
	case title:
		c.title, c.text = cmp.Or(c.title, strings.TrimSpace(string(c.text))), nil
	case block, item, heading:
		c.endBlock()
	case statement:
		c.endBlock()
		c.statementEnd = len(c.blocks)
	case verbatim, quote:
		if c.within[verbatim]+c.within[quote] == 1 {
			c.flush()
		}
	}
	c.open = c.open[:len(c.open)-1]
	c.within[e.effect]--
	c.tags[e.tag]--
	if before, after := c.marks(e.effect); len(c.text) == e.start {
		c.text = bytes.TrimSuffix(c.text, []byte(before))
	} else if len(c.text) > e.start {
		c.text = append(c.text, after...)
		if after == "$" {
			c.formulaEnd = len(c.text)
		}
	}
	if n := len(c.open); n > 0 && len(c.open[n-1].after) > 0 {
		parent := &c.open[n-1]
		c.text, parent.after = append(c.text, parent.after[0]...), parent.after[1:]
	} else if e.tag == "mi" {
		c.text = append(c.text, ' ')
	}
	return e
}

func (c *converter) write(text []byte) {
	if c.within[hidden] > 0 {
		return
	} else if c.within[verbatim] > 0 {
		c.text = append(c.text, text...)
		return
	}
	keepsLines := c.keepsLines && c.within[formula] == 0
	for _, b := range text {
		if b == '\t' || b == '\n' && !keepsLines {
			b = ' '
		}
		// A line's end stands for the spaces around it.
		if n := len(c.text); b != ' ' && b != '\n' || n > 0 && c.text[n-1] != '\n' && c.text[n-1] != b {
			c.text = append(c.text, b)
		}
	}
}

// endBlock only ends the line of a block whose lines matter.
func (c *converter) endBlock() {
	if c.within[verbatim]+c.within[quote] == 0 {
		c.flush()
	} else if len(c.text) > 0 && !bytes.HasSuffix(c.text, []byte("\n")) {
		c.text = append(c.text, '\n')
	}
}

func (c *converter) flush() {
	b := Block{Text: strings.TrimSpace(oddSpaces().Replace(string(c.text)))}
	switch {
	case c.within[verbatim]+c.within[quote] > 0:
		b = Block{Verbatim, oddSpaces().Replace(string(c.text))}
	case c.within[heading] > 0:
		b.Kind = Heading
	case c.within[item] > 0:
		b.Kind = Item
	}
	if b.Text != "" || c.within[verbatim] > 0 {
		c.blocks = append(c.blocks, b)
	}
	c.text = c.text[:0]
}
