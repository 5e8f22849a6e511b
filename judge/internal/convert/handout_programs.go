package convert

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// publicFolders are where the formats keep files for contestants: ours and TPS, ICPC, and CMS.
var publicFolders = []string{"public", "attachments", "att"}

// templateNames has a file for each language that gets a template.
var templateNames = []string{"solution.c", "solution.cpp", "solution.go", "Main.java", "solution.js", "solution.py", "solution.rs"}

// copyPublic copies what the author set aside for contestants. That leaves out the grader, which may hold secrets.
func (h *handout) copyPublic() {
	home, err := h.openHome()
	switch {
	case errors.Is(err, errNoHome) && h.p.Format != problem.Native:
		h.warn("left out any public files: %v", err)
	case errors.Is(err, errNoHome), errors.Is(err, fs.ErrNotExist):
	case h.check(err):
		for _, folder := range publicFolders {
			h.check(h.copyPublicFolder(home, spelling(home, folder)))
		}
	}
	h.warnIf(len(h.p.Grader) > 0 && !h.drafted("public"), "left out the grader, which may be secret; "+
		"put one for contestants, and a template that fits it, in the problem's folder public")
	h.warnIf(h.p.IsOutputOnly() && !h.drafted("public"), "left out the inputs that are not samples; "+
		"put those that contestants are to solve in the problem's folder public")
}

func (h *handout) copyPublicFolder(home fs.FS, folder string) error {
	if info, err := fs.Lstat(home, folder); err != nil || info.Mode().IsRegular() {
		return nil
	}
	return fs.WalkDir(home, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("the public files: %w", err)
		case filename.IsLitter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case filename.IsSurelyLitter(entry.Name()), entry.IsDir():
		case filename.IsLitter(entry.Name()):
			h.warn("left out %s, which looks like a leftover of an editor or a compiler", name)
		default:
			h.writeCode(path.Join("public", strings.TrimPrefix(name, folder)), problem.File(home, name))
		}
		return h.err
	})
}

// writeTemplates writes what judge show --template prints. A grader needs a template that only its author can write.
func (h *handout) writeTemplates() {
	if h.p.IsOutputOnly() || len(h.p.Grader) > 0 {
		return
	}
	for _, name := range templateNames {
		language := h.Language(h.p, name)
		isLanguage := func(allowed string) bool { return h.Traits(h.p, allowed).ID == language }
		if len(h.p.AllowedLanguages) > 0 && !slices.ContainsFunc(h.p.AllowedLanguages, isLanguage) {
			continue
		}
		text, err := h.Template(h.p, language)
		if err != nil {
			h.warn("left out %s: %v", name, err)
			continue
		}
		if h.p.Function != nil {
			name = strings.Replace(name, "Main", "Solution", 1) // Java names the file after its class
		}
		h.writeText("templates/"+name, text)
	}
}
