package convert

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // DecodeConfig knows the formats that are imported
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/statement"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

const maxFigure = 32 << 20

// These are the types of picture that each kind of statement may have.
var (
	latexFigures    = []string{"png", "jpg", "pdf"}
	markdownFigures = []string{"png", "jpg", "svg"}
	handoutFigures  = []string{"png", "jpg", "pdf", "svg", "gif"}
)

// figures copies a statement's pictures into one folder of the draft.
type figures struct {
	*conversion
	dir    string
	types  []string
	copied map[string]statement.Figure // by path in the problem's folder
}

func (c *conversion) figuresFor(dir string, types []string) *figures {
	return &figures{conversion: c, dir: dir, types: types, copied: map[string]statement.Figure{}}
}

func (f *figures) Warn(format string, args ...any) { f.warn(format, args...) }

func (f *figures) Figure(address string) (statement.Figure, bool) {
	figure, err := f.copy(address)
	if err != nil {
		f.warn("left out the figure %.80q: %v", address, err)
	}
	return figure, err == nil
}

// texFigure matches a command that shows a picture, up to its name and then that. It also matches what must be passed over: a comment, or \%.
var texFigure = text.Regexp(`\\%|%.*|((?:\\includegraphics\*?\s*(?:\[[^\]]*\])?|\\illustration\s*\{[^{}]*\})\s*\{)([^{}]+)\}`)

// inLaTeX copies the pictures of a statement that is LaTeX already, and returns it with their new names.
func (f *figures) inLaTeX(text string) string {
	return texFigure().ReplaceAllStringFunc(text, func(command string) string {
		m := texFigure().FindStringSubmatch(command)
		if m[1] == "" {
			return command
		}
		if figure, ok := f.Figure(m[2]); ok {
			return m[1] + figure.Name + "}"
		}
		return command
	})
}

var xmlComment = text.Regexp(`(?s)<!--.*?-->`)

func (f *figures) copy(address string) (statement.Figure, error) {
	if strings.Contains(address, ":") || strings.HasPrefix(address, "//") {
		return statement.Figure{}, errors.New("it is not a file of the problem; save it beside the statement")
	}
	home, err := f.openHome()
	if err != nil {
		return statement.Figure{}, err
	}
	name, err := f.find(home, address)
	if figure, done := f.copied[name]; done || err != nil {
		return figure, err
	}
	content, err := problem.File(home, name).Head(maxFigure + 1)
	if err != nil {
		return statement.Figure{}, err
	} else if len(content) > maxFigure {
		return statement.Figure{}, errors.New("it is larger than the limit of 32 MiB")
	}
	figure, kind := inspect(content)
	if !slices.Contains(f.types, kind) {
		return figure, fmt.Errorf("this statement takes only pictures of the types %s", strings.Join(f.types, ", "))
	}
	if kind == "svg" {
		f.warnIf(!f.IsHandout, "Kattis's problemtools refuses SVG, though the format allows it; use PNG for it")
		content = xmlComment().ReplaceAll(content, nil)
	}
	base := strings.ReplaceAll(portable(filename.Stem(name)), ".", "_")
	figure.Name = path.Base(unused(f.dir+"/"+base[:min(len(base), 100)]+"."+kind, f.drafted))
	f.copied[name] = figure
	f.writeText(f.dir+"/"+figure.Name, string(content))
	return figure, nil
}

// find returns the path in home of the picture that an address means.
func (f *figures) find(home fs.FS, address string) (string, error) {
	dirs := []string{"."}
	if f.p.Format != problem.Native {
		dirs = []string{"statement", "problem_statement", "testo", "."}
	}
	address = strings.ReplaceAll(address, `\`, "/")
	decoded, _ := url.PathUnescape(address)
	if path.IsAbs(address) || !fs.ValidPath(path.Join(dirs[0], address)) {
		return "", errors.New("it is outside the problem's folder; move it beside the statement")
	}
	for _, dir := range dirs {
		// LaTeX lets the extension be left out.
		for _, file := range []string{address, cmp.Or(decoded, address), address + ".pdf", address + ".png", address + ".jpg"} {
			name := spelling(home, path.Join(dir, file))
			if _, err := fs.Lstat(home, name); err == nil {
				return name, nil
			}
		}
	}
	return "", errors.New("there is no such file beside the statement")
}

// inspect tells a picture's type by its content, so that no other file is copied for having a picture's name.
func inspect(content []byte) (figure statement.Figure, kind string) {
	head := content[:min(len(content), 1024)]
	if config, kind, err := image.DecodeConfig(bytes.NewReader(content)); err == nil {
		return statement.Figure{Width: config.Width, Height: config.Height}, strings.Replace(kind, "jpeg", "jpg", 1)
	} else if bytes.HasPrefix(head, []byte("%PDF-")) {
		return figure, "pdf"
	} else if bytes.Contains(head, []byte("<svg")) && bytes.HasSuffix(bytes.TrimSpace(content), []byte(">")) {
		return figure, "svg"
	}
	return figure, ""
}
