package page

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// takeSamples pairs the inputs and the outputs in their order. What explains them stays, under the role Examples.
func (p *Page) takeSamples() {
	var waiting []Role // labels whose data is still to come, as in a table's head
	answered, isLoose := 0, false
	add := func(role Role, data string) {
		switch {
		case role != sampleOutput:
			p.Samples = append(p.Samples, Sample{Input: data, IsJoined: role == sampleTable})
		case answered < len(p.Samples):
			p.Samples[answered].Answer, p.Samples[answered].HasAnswer = data, true
			answered++
		}
	}
	isKaTeX := p.HasLines && slices.ContainsFunc(p.Sections, isSetByKaTeX)
	for i := range p.Sections {
		s := &p.Sections[i]
		if s.Role >= sampleInput {
			waiting = append(waiting, s.Role)
		} else if s.Role != Examples {
			waiting = nil
			continue
		} else if n := countVerbatim(s.Blocks); n > 0 && n%2 == 0 && !p.hasLabels() {
			waiting = slices.Repeat([]Role{sampleInput, sampleOutput}, n/2)
		}
		s.Role = Examples
		if len(waiting) > 0 && p.HasLines && countVerbatim(s.Blocks) == 0 {
			// Firefox puts a tab between the cells of a table.
			if at := slices.Index(s.Blocks, Block{Text: "\t"}); at >= 0 && waiting[0] == sampleTable {
				add(sampleInput, cleanData(strings.Join(textsOf(s.Blocks[:at]), "\n")))
				s.Blocks, waiting[0] = s.Blocks[at:], sampleOutput
			}
			var data string
			data, s.Blocks = looseData(s.Blocks, waiting[0] == sampleOutput, isKaTeX)
			add(waiting[0], data)
			waiting, isLoose = nil, true
		}
		s.Blocks = slices.DeleteFunc(s.Blocks, func(b Block) bool {
			isData := b.Kind == Verbatim && len(waiting) > 0
			if isData {
				add(waiting[0], cleanData(b.Text))
				waiting = waiting[1:]
			}
			return isData
		})
	}
	if isLoose {
		p.dropDoubtfulAnswers()
	}
}

var capitalised = text.Regexp(`\b\p{Lu}\p{Ll}{2,}`)

// dropDoubtfulAnswers leaves a sample of a copy with none, where other text may have run into its output.
func (p *Page) dropDoubtfulAnswers() {
	const mostSamples, mostWords = 20, 10
	hasData := slices.ContainsFunc(p.Samples, func(s Sample) bool { return !isProse(s.Answer) })
	for i := max(0, len(p.Samples)-mostSamples); i < len(p.Samples); i++ {
		s := &p.Samples[i]
		// Where an output is empty, its explanation passes for it.
		isSentence := hasData && isProse(s.Answer) && strings.HasSuffix(s.Answer, ".\n")
		// A true output has its words from the statement or from an input. A site's footer has its own.
		_, rest, _ := strings.Cut(s.Answer, "\n")
		isStrange := func(word string) bool { return strings.Count(p.Text, word) == strings.Count(rest, word) }
		if isSentence || slices.ContainsFunc(capitalised().FindAllString(rest, mostWords), isStrange) {
			s.HasAnswer = false
		}
	}
}

func (p *Page) hasLabels() bool {
	return len(p.Samples) > 0 || slices.ContainsFunc(p.Sections, func(s Section) bool { return s.Role >= sampleInput })
}

func countVerbatim(blocks []Block) (n int) {
	for _, b := range blocks {
		if b.Kind == Verbatim {
			n++
		}
	}
	return n
}

// looseData takes a sample off the start of some lines. Nothing marks its end, but an explanation may follow it.
func looseData(blocks []Block, isOutput, isKaTeX bool) (data string, rest []Block) {
	lines := textsOf(blocks)
	start := 0
	for start < len(lines) && slices.Contains([]string{"", "Copy"}, strings.TrimSpace(lines[start])) {
		start++
	}
	end := len(lines)
	// An output that starts with a sentence may have more of them.
	isSentences := start < end && isProse(lines[start])
	for i := start + 1; i < len(lines) && end == len(lines); i++ {
		isApart := strings.TrimSpace(lines[i-1]) == ""
		if (isApart || isOutput && !isSentences) && explains(lines[i]) {
			end = i
		}
	}
	if isOutput && isKaTeX && start < end {
		end = start + 1 + explanationStart(lines[start+1:], end-start-1)
	}
	return cleanData(strings.Join(lines[start:end], "\n")), blocks[end:]
}

var explanation = text.Regexp(`^(?:\p{Lu}\p{Ll}*,? \p{Ll}+[ ,]|Explanation|Copy *$)|\p{Ll}{2}[.:] *$|` +
	// What sites have after a statement.
	`^(?:(?:Author|Source|License):|Download |Codeforces \(c\)|(?:Language|Source Code|Edit & Submit) *$)`)

func explains(line string) bool { return isProse(line) || explanation().MatchString(line) }

func textsOf(blocks []Block) (texts []string) {
	for _, b := range blocks {
		texts = append(texts, b.Text)
	}
	return texts
}

// cleanData drops the spaces at the ends of lines and the blank lines around them, which a page adds for its look.
func cleanData(data string) string {
	var clean strings.Builder
	for line := range strings.Lines(data) {
		clean.WriteString(strings.TrimRight(line, " \t\n") + "\n")
	}
	if data = strings.Trim(clean.String(), "\n"); data != "" {
		data += "\n"
	}
	return data
}
