package page

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/cpjudge/runner/files/text"
)

var (
	timeLimit = text.Regexp(`(?i)(?:time\s*limit(?:\s*per\s*test)?|実行時間制限|时间限制)[\s:：$]*` +
		`(\d{1,6}(?:\.\d+)?)[\s$]*(ms|milli|s|秒)`)
	memoryLimit = text.Regexp(`(?i)(?:memory\s*limit(?:\s*per\s*test)?|メモリ制限|内存限制)[\s:：$]*` +
		`(\d{1,7}(?:\.\d+)?)[\s$]*([kmg])(?:i?b|ilo|e[gb]|i[gb])`)
	streamFile  = text.Regexp(`^(?:\w[\w-]{0,40}\.(?:txt|in|out)|stdin|stdout|standard (?:in|out)put)$`)
	namedFiles  = text.Regexp(`(?i)\binput\W*(\w[\w-]{0,40}\.(?:txt|in))\s+output\W*(\w[\w-]{0,40}\.(?:txt|out))\b`)
	interactive = text.Regexp(`(?i)\b(?:is an interactive (?:problem|task)|(?:problem|task) is interactive)|インタラクティブ`)
)

// readHeader finds what a page says of how a solution is run.
func (p *Page) readHeader(margin []Block) {
	const longest = 200 // of a block that states a limit
	var header, story strings.Builder
	for _, s := range append(slices.Clip(p.Sections), Section{Role: Other, Blocks: margin}) {
		p.IsInteractive = p.IsInteractive || s.Role == Interaction
		header.WriteString(s.Heading + "\n")
		for _, b := range s.Blocks {
			if len(b.Text) <= longest && header.Len() < maxProse {
				header.WriteString(b.Text + "\n")
			}
			if s.Role == Story && story.Len() < maxProse {
				story.WriteString(b.Text[:min(len(b.Text), maxProse)] + " ")
			}
		}
	}
	p.IsInteractive = p.IsInteractive || matchNear(interactive(), story.String(), "nteractive", "インタラクティブ") != nil
	if m := matchNear(timeLimit(), header.String(), "imit", "IMIT", "制限", "限制"); m != nil {
		unit := time.Second
		if strings.ToLower(m[2])[0] == 'm' {
			unit = time.Millisecond
		}
		p.Time = time.Duration(number(m[1]) * float64(unit))
	}
	if m := matchNear(memoryLimit(), header.String(), "imit", "IMIT", "制限", "限制"); m != nil {
		shift := 10 * (1 + strings.Index("kmg", strings.ToLower(m[2])))
		p.Memory = int64(number(m[1]) * float64(int64(1)<<shift))
	}
	if m := matchNear(namedFiles(), header.String(), ".txt", ".in"); m != nil {
		p.InputFile, p.OutputFile = m[1], m[2]
	}
}

// matchNear spares the search where a text has none of the words, of which any match has one.
func matchNear(pattern *regexp.Regexp, s string, words ...string) []string {
	if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) }) {
		return nil
	}
	return pattern.FindStringSubmatch(s)
}

func number(digits string) float64 {
	x, _ := strconv.ParseFloat(digits, 64) // a pattern has matched them
	return x
}
