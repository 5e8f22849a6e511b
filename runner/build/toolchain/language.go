// Package toolchain turns sources into programs. Languages are data: the table
// in languages.toml, which a user's files override key by key.
package toolchain

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
)

var (
	// ErrSource marks a source that cannot be built at all: unreadable, too
	// large, or in no known language.
	ErrSource = errors.New("unusable source")
	// ErrMissing marks a toolchain that is not installed.
	ErrMissing = errors.New("toolchain not installed")
)

// SourceError returns an error that is [ErrSource].
func SourceError(format string, args ...any) error {
	return text.Errorf(ErrSource, format, args...)
}

// Language is one entry of the table.
type Language struct {
	ID            string            `toml:"-"`
	Name          string            `toml:"name"`
	Aliases       []string          `toml:"aliases"`
	Extensions    []string          `toml:"extensions"`
	Driver        string            `toml:"driver"`
	Clean         bool              `toml:"clean"`
	Effort        float64           `toml:"effort"`
	Export        []string          `toml:"export"`
	File          string            `toml:"file"`
	Build         []string          `toml:"build"`
	Link          []string          `toml:"link"`
	ModuleBuild   []string          `toml:"module_build"`
	Run           []string          `toml:"run"`
	Flags         []string          `toml:"flags"`
	StaticFlags   []string          `toml:"static_flags"`
	DebugFlags    []string          `toml:"debug_flags"`
	TestlibFlags  []string          `toml:"testlib_flags"`
	Env           []string          `toml:"env"`
	TimeFactor    float64           `toml:"time_factor"`
	Reads         []string          `toml:"reads"`
	Locate        []string          `toml:"locate"`
	LocatePattern string            `toml:"locate_pattern"`
	LocateAlso    string            `toml:"locate_also"`
	Marker        string            `toml:"marker"`
	OutOfMemory   []string          `toml:"out_of_memory"`
	Crash         []string          `toml:"crash"`
	ThreadCrash   []string          `toml:"thread_crash"`
	SelfTest      string            `toml:"self_test"`
	Template      string            `toml:"template"`
	Standards     []string          `toml:"standards"`
	StandardFor   map[string]string `toml:"standard_for"`
	Files         map[string]string `toml:"files"`
	VariantOf     string            `toml:"variant_of"`
	Runtime       string            `toml:"runtime"`
	Yields        bool              `toml:"yields"`
	ReadsShebang  bool              `toml:"reads_shebang"`
	Define        string            `toml:"define"`
	Validates     bool              `toml:"validates"`

	author    Author    // of the last table that changed it
	beforeSet *Language // nil unless a set changed it
}

// Table holds the languages by id.
type Table map[string]*Language

//go:embed languages.toml
var builtIn []byte

// shipment is what languages.toml holds.
type shipment struct {
	table   Table
	facts   map[string]Facts
	unbuilt map[string][]string // the extensions of languages that are not in the table
}

var shipped = sync.OnceValue(func() shipment {
	var file struct {
		Language map[string]struct {
			Language
			Facts
		}
		Unbuilt map[string][]string
	}
	decodeErr := tomlfile.Decode("languages.toml", builtIn, &file)
	languages, facts := map[string]Language{}, map[string]Facts{}
	for id, entry := range file.Language {
		languages[id], facts[id] = entry.Language, entry.Facts
	}
	table, err := Table{}.merge("languages.toml", languages, User)
	if decodeErr != nil || err != nil {
		panic(errors.Join(decodeErr, err)) // the file is part of the program
	}
	return shipment{table, facts, file.Unbuilt}
})

// BuiltIn returns the table that the judge ships, which nobody may change.
func BuiltIn() Table { return shipped().table }

// LanguageOf returns the id of a package's file's language, built here or not; "" if it is no source.
func LanguageOf(file string) string {
	if path.Ext(file) == ".C" { // packages come from systems where that is C++
		file += "pp"
	}
	for id, extensions := range shipped().unbuilt {
		if filename.HasExtension(file, extensions...) {
			return id
		}
	}
	if language := BuiltIn().Of(file); language != nil {
		return language.ID
	}
	return ""
}

// The drivers: steps of a build that no command can say. The last two are also the ids of their one language.
const (
	driverC          = "c"
	driverCpp        = "cpp"
	driverGo         = "go"
	driverJava       = "java"
	driverPython     = "python"
	driverRust       = "rust"
	driverExecutable = "executable"
	driverScript     = "script"
)

var drivers = []string{driverC, driverCpp, driverGo, driverJava, driverPython, driverRust, driverExecutable, driverScript}

// Configure returns t under the tables of the user's own file.
func (t Table) Configure(file string, tables map[string]Language) (Table, error) {
	return t.merge(file, tables, User)
}

// Override returns t under the [language.NAME] tables of a problem set, which may be a stranger's.
func (t Table) Override(file string, data []byte, author Author) (Table, error) {
	root, err := tomlfile.Parse(file, data)
	if err != nil {
		return nil, err
	}
	var overrides map[string]Language
	if err := root.Get("language").Decode(&overrides); err != nil {
		return nil, err
	}
	return t.merge(file, overrides, author)
}

func (t Table) merge(file string, overrides map[string]Language, author Author) (Table, error) {
	merged := maps.Clone(t)
	for _, key := range slices.Sorted(maps.Keys(overrides)) {
		override, id := overrides[key], t.Canonical(key)
		old := cmp.Or(t[id], &Language{ID: id, Name: key, TimeFactor: 1})
		language := old.with(override)
		if author != User {
			language.author, language.beforeSet = author, old.trusted()
		}
		var fault string
		switch {
		case len(language.Run) == 0:
			fault = `a new language needs run = ["command", "{dir}/{entry}"] and extensions` + t.nearest(id)
		case override.Locate != nil && author != User:
			fault = "locate runs outside the sandbox, so it may be set only in your own config.toml"
		default:
			fault = language.fault()
		}
		if fault != "" {
			return nil, fmt.Errorf("%s: [language.%s]: %s", file, key, fault)
		}
		merged[id] = language
		for i, extension := range override.Extensions {
			language.Extensions[i] = "." + strings.TrimPrefix(strings.ToLower(extension), ".")
			if language.VariantOf == "" {
				merged.claim(language.Extensions[i], id)
			}
		}
	}
	return merged, nil
}

// with returns a copy of l that has the keys which override sets.
func (l Language) with(override Language) *Language {
	if l.Yields && override.Extensions != nil && override.Run != nil { // it was written to stand alone
		l = Language{ID: l.ID, Name: l.Name, Aliases: l.Aliases, TimeFactor: 1, Reads: l.Reads, Runtime: l.Runtime}
	}
	if override.Build != nil {
		l.Link, l.ModuleBuild, l.TestlibFlags, l.Standards = nil, nil, nil, nil // they go with the old build
	}
	from, to := reflect.ValueOf(override), reflect.ValueOf(&l).Elem()
	for i := range from.NumField() {
		if !from.Field(i).IsZero() {
			to.Field(i).Set(from.Field(i))
		}
	}
	return &l
}

// fault says which of the language's values cannot be used, or returns "".
func (l *Language) fault() string {
	switch {
	case !(l.TimeFactor > 0 && l.TimeFactor <= 100):
		return "time_factor must be above 0 and at most 100"
	case l.File != "" && !filepath.IsLocal(l.File):
		return fmt.Sprintf("file = %q leads out of the program's folder; give a plain name", l.File)
	case slices.ContainsFunc(slices.Collect(maps.Keys(l.Files)), func(name string) bool { return !filepath.IsLocal(name) }):
		return "one of files leads out of the program's folder; give plain names"
	case l.Driver != "" && !slices.Contains(drivers, l.Driver):
		return fmt.Sprintf("there is no driver %.40q; %s", l.Driver, text.Suggest(l.Driver, drivers))
	case l.Export != nil && len(l.Export) != 2:
		return "export is a list of two lines for a shell: one that builds, and one that runs"
	case !(l.Effort >= 0 && l.Effort <= 100):
		return "effort must be from 0 to 100"
	case strings.Contains(strings.Join(l.Extensions, ""), "/"):
		return "an extension cannot hold a slash"
	}
	if _, err := regexp.Compile(l.LocatePattern); err != nil {
		return "locate_pattern: " + err.Error()
	}
	if _, err := regexp.Compile(l.LocateAlso); err != nil {
		return "locate_also: " + err.Error()
	}
	return ""
}

// claim takes an extension away from every language but one.
func (t Table) claim(extension, owner string) {
	for id, language := range t {
		if id != owner && language.VariantOf == "" && slices.Contains(language.Extensions, extension) {
			changed := *language
			changed.Extensions = slices.DeleteFunc(slices.Clone(changed.Extensions), func(e string) bool { return e == extension })
			t[id] = &changed
		}
	}
}

// Canonical returns the id that a language's name or alias stands for.
func (t Table) Canonical(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	for _, id := range t.IDs() {
		if t[name] == nil && slices.Contains(t[id].Aliases, name) {
			return id
		}
	}
	return name
}

// For returns what a map whose keys name languages has for one, or else for its family.
func For[V any](t Table, language *Language, byName map[string]V) (value V, found bool) {
	for _, id := range []string{language.ID, language.Family()} {
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(byName))) { // so that python3 comes before python
			if t.Canonical(name) == id {
				return byName[name], true
			}
		}
	}
	return value, false
}

// IDs returns the languages' ids in order.
func (t Table) IDs() []string { return slices.Sorted(maps.Keys(t)) }

func (t Table) nearest(name string) string {
	if near := text.Nearest(name, t.IDs()); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// Named finds a language by its id or a common other name.
func (t Table) Named(name string) (*Language, error) {
	if language := t[t.Canonical(name)]; language != nil {
		return language, nil
	}
	return nil, SourceError("the language %q is not set up; judge doctor lists those that are, and [language.%s] in config.toml adds it%s",
		name, t.Canonical(name), t.nearest(t.Canonical(name)))
}

// Of finds a file's language by its extension, or returns nil. A variant has only those that its family lacks.
func (t Table) Of(file string) (variant *Language) {
	for _, language := range t {
		switch family := t[language.VariantOf]; {
		case !language.owns(file):
		case language.VariantOf == "":
			return language
		case family != nil && !family.owns(file) && (variant == nil || language.ID < variant.ID):
			variant = language
		}
	}
	return variant
}

func (l *Language) owns(file string) bool {
	return filename.HasExtension(file, l.Extensions...)
}

// Family is the id of the language whose graders and functions this one shares.
func (l *Language) Family() string { return cmp.Or(l.VariantOf, l.ID) }

// Defining returns the flags that define the macros; none if the language has no macros.
func (l *Language) Defining(macros []string) (flags []string) {
	for _, macro := range macros {
		if l.Define != "" {
			flags = append(flags, l.Define+macro)
		}
	}
	return flags
}

// RanOutOfMemory reports whether a failed program's stderr says that it was refused memory.
func (l *Language) RanOutOfMemory(stderr string) bool { return containsAny(stderr, l.OutOfMemory) }

// Crashed reports whether a program's stderr says that its exit status came from
// the runtime, and was not its own choice.
func (l *Language) Crashed(stderr string) bool { return containsAny(stderr, l.Crash) }

// ThreadCrashed reports whether stderr says that an exception ended a thread, which leaves the exit status 0.
func (l *Language) ThreadCrashed(stderr string) bool { return containsAny(stderr, l.ThreadCrash) }

func containsAny(s string, signs []string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(s, sign) })
}

// HasRuntime reports whether the language's programs are run by another, which might be broken.
func (l *Language) HasRuntime() bool { return !strings.HasPrefix(l.Run[0], "{") }

// HasHeaders reports whether sources include headers, as in C.
func (l *Language) HasHeaders() bool { return l.Driver == driverC || l.Driver == driverCpp }

// IsUnchecked reports whether programs are run as they came, with no compiler's check.
func (l *Language) IsUnchecked() bool {
	return l.Driver == driverExecutable || l.Driver == driverScript
}

// NeedsEntry reports whether a program of several files must be told which one starts it.
func (l *Language) NeedsEntry() bool {
	return l.Driver != driverJava && strings.Contains(strings.Join(slices.Concat(l.Build, l.Run), " "), "{entry}")
}
