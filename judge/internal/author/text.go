package author

import (
	"io"
	"os"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner/problem"
)

// Spool keeps what write writes in a nameless file, which goes when the command ends.
// A short text moves to memory, so that a folder of small cases does not use up the open files.
func Spool(write func(io.Writer) error) (problem.Data, error) {
	const short = 64 << 10
	file, err := os.CreateTemp("", "judge-")
	if err != nil {
		return nil, err
	}
	os.Remove(file.Name())
	if err := write(file); err != nil {
		return nil, err
	}
	data := problem.Opened(file)
	head, err := data.Head(short)
	if err != nil || len(head) == short {
		return data, err
	}
	return problem.Text(string(head)), file.Close()
}

// needsRaw reports whether normalising data would spoil it.
func needsRaw(p *problem.Problem, data problem.Data) (bool, error) {
	text, err := casefile.IsText(data.Normalised())
	return !text || p.Checker.Name == "exact", err
}

// asText returns data normalised, and with a final newline.
func asText(data problem.Data) (problem.Data, error) {
	return Spool(func(w io.Writer) error {
		last := lastByte('\n')
		err := data.Normalised().CopyTo(io.MultiWriter(w, &last))
		if err == nil && last != '\n' {
			_, err = io.WriteString(w, "\n")
		}
		return err
	})
}

type lastByte byte

func (b *lastByte) Write(p []byte) (int, error) {
	if len(p) > 0 {
		*b = lastByte(p[len(p)-1])
	}
	return len(p), nil
}

// tidy makes a case's data what a submission will meet: clean text, or else raw.
func tidy(p *problem.Problem, c *casefile.Case) (err error) {
	for _, data := range []problem.Data{c.Input, c.Answer} {
		if data != nil && err == nil && !c.Raw {
			c.Raw, err = needsRaw(p, data)
		}
	}
	for _, data := range []*problem.Data{&c.Input, &c.Answer} {
		if *data != nil && err == nil && !c.Raw {
			*data, err = asText(*data)
		}
	}
	return err
}
