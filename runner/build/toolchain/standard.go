package toolchain

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// impliedStandard returns the standard that the name of the language or a source's extension stands for, if any.
func (u *Unit) impliedStandard(language string) string {
	standard := u.Language.StandardFor[strings.ToLower(language)]
	for _, name := range u.Sources {
		standard = cmp.Or(standard, u.Language.StandardFor[path.Ext(name)])
	}
	return standard
}

// NameAs returns the language's name under a standard, which may be "": C++23, C99, Rust 2024 or Pascal Delphi.
func (l *Language) NameAs(standard string) string {
	if standard == "" {
		return l.Name
	}
	usual := l.Standards[0]
	switch stem, hasUsual := strings.CutSuffix(l.Name, usual); {
	case hasUsual, strings.HasSuffix(l.Name, "+"):
		return stem + standard
	case standard == usual && !isYear(usual):
		return l.Name
	}
	return l.Name + " " + standard
}

func isYear(standard string) bool { return strings.Trim(standard, "0123456789") == "" }

// standards returns the versions of the language to try in turn, less those that the compiler is known to lack.
func (b *Builder) standards(r *Recipe) []string {
	all := r.Language.Standards
	switch {
	case len(all) == 0:
		return []string{""}
	case r.choosesStandard():
		return all[len(all)-1:]
	}
	if r.Standard != "" && (isYear(r.Standard) || slices.Contains(all, r.Standard)) {
		others := slices.DeleteFunc(slices.Clone(all), func(standard string) bool { return standard == r.Standard })
		all = append([]string{r.Standard}, others...)
	}
	isLacking := func(standard string) bool { return standard != all[len(all)-1] && exists(b.lackFile(r, standard)) }
	return slices.DeleteFunc(slices.Clone(all), isLacking)
}

// choosesStandard reports whether the user's flags outrank the table's choice, by giving the same option again.
func (r *Recipe) choosesStandard() bool {
	for _, word := range r.Language.Build {
		if option, _, found := strings.Cut(word, "{standard}"); found && option != "" {
			option = strings.SplitAfter(option, "=")[0]
			return slices.ContainsFunc(r.flags, func(flag string) bool { return strings.HasPrefix(flag, option) })
		}
	}
	return false
}

// lackFile exists once the compiler has refused the standard.
func (b *Builder) lackFile(r *Recipe, standard string) string {
	return b.Cache.Journal(r.key("no such standard", standard))
}

// buildByAnyStandard returns the note of the first build that works, or else the first compiler's message.
func (j *job) buildByAnyStandard(ctx context.Context, dir string, standards []string) (note string, err error) {
	var failure error
	askedOldest := false
	j.warnings = new([]string)
	for i, standard := range standards {
		attempt := *j
		attempt.standard, attempt.header = standard, j.wish(&j.Recipe, standard)
		entry, err := attempt.build(ctx, dir)
		if err == nil {
			return strings.Join(append([]string{entry, standard}, *j.warnings...), "\n"), nil
		}
		if i > 0 && attempt.header != nil {
			j.wishes.Delete(attempt.header.Key) // it is too large to make for a standard that was of no use
		}
		message, failed := errors.AsType[compileError](err)
		broken, isBroken := errors.AsType[brokenError](err)
		left := standards[i+1:]
		switch {
		case isBroken && len(left) > 0 && strings.Contains(broken.message, standard):
			_ = os.WriteFile(j.lackFile(&j.Recipe, standard), nil, 0o600) // without it, the next build finds this out again
			continue
		case isBroken && failure != nil: // the flags do not suit this standard
			continue
		case !failed:
			return "", err
		}
		failure = cmp.Or(failure, err)
		if attempt.stopped {
			break
		}
		// A stated standard may be an old one, whose errors the newer ones need not have.
		if len(left) > 1 && !askedOldest && (standard != j.Standard || standard == j.Language.Standards[0]) {
			askedOldest = true
			if attempt.repeats(ctx, dir, left[len(left)-1], message) {
				break
			}
		}
	}
	return "", cmp.Or(ctx.Err(), failure)
}

// firstError matches a compiler's error with its place, less any guess at what was meant.
var firstError = text.Regexp(`(?m)^((?:.*: )?(?:fatal )?error[:\[].*?)(?:; did you mean.*)?$(\n *--> .*)?`)

// repeats reports whether the oldest standard gives the newest one's first error too. Those
// between would then give it as well, so a plain mistake costs two compiles however many there are.
func (j *job) repeats(ctx context.Context, dir, oldest string, newest compileError) bool {
	first := firstError().FindStringSubmatch(string(newest))
	if first == nil {
		return false
	}
	attempt := *j
	attempt.standard, attempt.header = oldest, nil
	_, err := attempt.compile(ctx, dir)
	message, _ := errors.AsType[compileError](err) // any other error comes again with the next attempt
	return slices.ContainsFunc(firstError().FindAllStringSubmatch(string(message), -1), func(other []string) bool {
		return slices.Equal(other[1:], first[1:])
	})
}
