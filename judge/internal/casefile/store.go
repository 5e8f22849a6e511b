package casefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

const (
	maxInline = 64 << 10
	// inlineBudget keeps cases.toml quick to load: past it, all data goes to files.
	inlineBudget = 8 << 20
)

// store decides where each input and answer goes, and writes those that go to files.
type store struct {
	dir     string
	inlined int // bytes
}

// part is an input or an answer on its way to a key.
type part struct {
	key    Key // with no name if there is nothing to write
	binary bool
}

func (s *store) keys(c Case) (keys []Key, err error) {
	var input, answer part
	args := withoutNull(c.Args, c.Args...)
	switch {
	case c.Generate != nil:
		input.key = Key{"generate", c.Generate}
	case c.Args != nil && (c.Input == nil || isSmall(args)):
		input.key = Key{"args", args}
	case c.Input != nil:
		input, err = s.place(c.Input, "input", c.Name, ".in")
	default:
		err = errors.New("it has no input")
	}
	if err == nil {
		answer, err = s.answer(c)
	}
	if c.OrReturns != nil {
		others := lists.Map(c.OrReturns, func(other any) any { return withoutNull(other, other) })
		keys = append(keys, Key{"or_returns", others})
	}
	if c.Sample {
		keys = append(keys, Key{"sample", true})
	}
	if len(c.AlsoIn) > 0 {
		keys = append(keys, Key{"group", c.Groups()})
	} else if c.Group != "" {
		keys = append(keys, Key{"group", c.Group})
	}
	keys = append(keys, c.Settings...)
	if c.Points != nil {
		keys = append(keys, Key{"points", *c.Points})
	}
	if c.Dialogue != "" {
		keys = append(keys, Key{"dialogue", strings.ToValidUTF8(c.Dialogue, "\ufffd")})
	}
	raw := c.Raw || input.binary || answer.binary
	if raw {
		keys = append(keys, Key{"raw", true})
	}
	if c.Generator != "" {
		keys = append(keys, Key{"generator", c.Generator})
	}
	for _, p := range []part{input, answer} {
		if p.key.Name != "" {
			keys = append(keys, p.shortened(raw))
		}
	}
	if c.Count != 0 {
		keys = append(keys, Key{"count", c.Count})
	}
	return keys, err
}

func (s *store) answer(c Case) (part, error) {
	switch returns := withoutNull(c.Returns, c.Returns); {
	case c.Returns != nil && (c.Answer == nil || isSmall(returns)):
		return part{key: Key{"returns", returns}}, nil
	case c.Answer != nil:
		return s.place(c.Answer, "answer", c.Name, ".ans")
	}
	return part{}, nil
}

// withoutNull returns the value or, as TOML has no null, the JSON of its parts.
func withoutNull(value any, parts ...any) any {
	if !signature.HasNull(parts) {
		return value
	}
	return strings.Join(lists.Map(parts, signature.JSON), ", ")
}

func isSmall(v any) bool {
	text, _ := encode(v) // a failure shows when the table is written
	return len(text) <= maxInline
}

// shortened gives one line as a plain string, since the loader restores the
// newline of a case that is not raw.
func (p part) shortened(raw bool) Key {
	text, ok := p.key.Value.(block)
	if !ok {
		return p.key
	}
	line := string(text)
	if !raw && line != "\n" {
		line = strings.TrimSuffix(line, "\n")
	}
	if strings.ContainsAny(line, "\n\"\\") || strings.ContainsFunc(line, needsEscape) {
		return p.key
	}
	return Key{p.key.Name, line}
}

func (s *store) place(data problem.Data, key, name, extension string) (part, error) {
	head, err := data.Head(maxInline + 1)
	if err != nil {
		return part{}, err
	}
	if len(head) <= maxInline && s.inlined+len(head) <= inlineBudget && isText(head) {
		s.inlined += len(head)
		return part{key: Key{key, block(head)}}, nil
	}
	return s.file(data, key, name, extension)
}

// file puts data in a new file under data/.
func (s *store) file(data problem.Data, key, name, extension string) (part, error) {
	if err := os.MkdirAll(filepath.Join(s.dir, dataDir), 0o777); err != nil {
		return part{}, err
	}
	for n := 1; ; n++ {
		var seen sniffer
		file := dataDir + "/" + variant(fileName(name), n) + extension
		path := filepath.Join(s.dir, file)
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		if err := s.mayOrphan(file); err != nil {
			return part{}, err
		}
		err := disk.Create(path, 0o666, func(w io.Writer) error { return data.CopyTo(io.MultiWriter(w, &seen)) })
		return part{Key{key + "_file", file}, seen.binary || len(seen.pending) > 0}, err
	}
}

var unsafeInFileName = text.Regexp(`[^\pL\pN_]+`)

func fileName(name string) string {
	return cmp.Or(strings.Trim(unsafeInFileName().ReplaceAllString(name, "-"), "-"), "case")
}

// variant gives name, name-2, name-3 and so on.
func variant(name string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprint(name, "-", n)
}

func isText(b []byte) bool { return utf8.Valid(b) && bytes.IndexByte(b, 0) < 0 }

// sniffer applies isText to a stream.
type sniffer struct {
	pending []byte // the start of a character that the next write completes
	binary  bool
}

func (s *sniffer) Write(p []byte) (int, error) {
	b := append(s.pending, p...)
	whole := max(len(b)-utf8.UTFMax+1, 0)
	for whole < len(b) && utf8.FullRune(b[whole:]) {
		whole++
	}
	s.binary = s.binary || !isText(b[:whole])
	s.pending = append(b[:0], b[whole:]...)
	return len(p), nil
}

// IsText reports whether data is UTF-8 with no NUL, and so needs no raw = true.
func IsText(data problem.Data) (bool, error) {
	var seen sniffer
	err := data.CopyTo(&seen)
	return !seen.binary && len(seen.pending) == 0, err
}
