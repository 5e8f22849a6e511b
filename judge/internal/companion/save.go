package companion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/cpjudge/judge/internal/convert"
	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Saved is what became of a task.
type Saved struct {
	Problem string `json:"problem"`
	Title   string `json:"title"`
	Cases   int    `json:"cases"`
	// Known says that the set had the problem, and was left as it was.
	Known    bool     `json:"known"`
	Warnings []string `json:"warnings"`
	// Source is the file to solve it in, if there is a template.
	Source string `json:"source,omitempty"`
}

// Start copies a template to the current folder, under the name by which the problem is found. It replaces no file.
func (s *Saved) Start(template string) {
	source := s.Problem + filepath.Ext(template)
	text, err := os.ReadFile(template)
	if err == nil {
		err = disk.Create(source, 0o666, problem.Text(string(text)).CopyTo)
	}
	if err == nil || errors.Is(err, fs.ErrExist) {
		s.Source = source
	} else {
		s.Warnings = append(s.Warnings, fmt.Sprintf("cannot start its source: %v", err))
	}
}

// Save adds the task to the set in the folder root, unless it is there already.
func Save(ctx context.Context, t Task, root string) (Saved, error) {
	d, base := t.draft(), cmp.Or(siteID(t.URL), convert.Slug(t.Name))
	task := new(runner.Runner).Load(&d.Problem) // it has nothing to run
	for n, id := 2, base; ; n, id = n+1, fmt.Sprint(base, "-", n) {
		switch other, err := load(root, id); {
		case err == nil && t.is(other):
			return Saved{other.ID, other.Title, len(other.Cases), true, []string{}, ""}, nil
		case err == nil:
			continue
		case !errors.Is(err, fs.ErrNotExist):
			return Saved{}, err
		}
		if _, err := convert.Import(ctx, task, root, id, false); !errors.Is(err, convert.ErrTaken) {
			return Saved{id, t.Name, len(d.Cases), false, append([]string{}, d.notes...), ""}, err
		}
	}
}

func load(root, id string) (*problem.Problem, error) {
	if _, err := os.Stat(filepath.Join(root, "problems.toml")); err != nil {
		return nil, err
	}
	set, _, err := runner.FindSet(root, nil)
	if err != nil {
		return nil, err
	}
	return set.Load(id)
}

// is compares names too, since some sites show a whole contest on one page.
// Where the address names the problem, the name may be in another language.
func (t Task) is(p *problem.Problem) bool {
	if id := siteID(t.URL); id != "" {
		return id == siteID(p.URL)
	}
	return t.URL == p.URL && t.Name == p.Title
}

// sites match a host and path that name one problem. No two give the same id.
var sites = []struct{ address, id string }{
	{`codeforces\.com/(?:contest|gym|group/\w+/contest)/(\d{1,9})/problem/([a-z]\d{0,2})`, "$1$2"},
	{`codeforces\.com/problemset/(?:problem|gymproblem)/(\d{1,9})/([a-z]\d{0,2})`, "$1$2"},
	{`atcoder\.jp/contests/[\w-]+/tasks/(\w{1,30}_\w{1,8})`, "$1"},
	{`acmicpc\.net/problem/(\d{1,9})`, "boj$1"},
	{`cses\.fi/problemset/task/(\d{1,9})`, "cses$1"},
}

// siteID returns the name by which a site's users know a problem, or "".
func siteID(address string) string {
	u, err := url.Parse(strings.ToLower(address))
	if err != nil {
		return ""
	}
	for _, site := range sites {
		if re := regexp.MustCompile(`^(?:\w+\.)?` + site.address + `/?$`); re.MatchString(u.Hostname() + u.Path) {
			return re.ReplaceAllString(u.Hostname()+u.Path, site.id)
		}
	}
	return ""
}
