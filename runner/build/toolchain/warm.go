package toolchain

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/sandbox"
)

// Warm is how a language's programs and its compiler are run in a runtime that has started already.
// The sandbox's warm.go has the protocol. In the commands, {helper} stands for the helper's folder.
type Warm struct {
	Helper string   `toml:"helper"` // a folder in helpers
	Run    []string `toml:"run"`    // goes in the language's own command, before the program
	Forks  bool     `toml:"forks"`  // each run is then a process of its own
	Build  []string `toml:"build"`  // takes the arguments of the language's own command, for each build
}

//go:embed helpers
var helpers embed.FS

// warmth returns what applies of the language's Warm. A helper knows only the commands that are built in,
// though any interpreter may be given for a run.
func (r *Recipe) warmth() Warm {
	own, shipped := r.Language, BuiltIn()[r.Language.ID]
	if shipped == nil || r.jars != nil || !slices.Equal(own.Run[1:], shipped.Run[1:]) {
		return Warm{}
	}
	warm := FactsOf(own.ID).Warm
	isShipped := own.Run[0] == shipped.Run[0] && slices.Equal(own.Build, shipped.Build) &&
		slices.Equal(own.Env, shipped.Env) && own.Link == nil
	if !isShipped || len(r.flags) > 0 {
		warm.Build = nil
	}
	return warm
}

// Warm returns how the program starts warm; it has no Run if it cannot.
func (b *Built) Warm() Warm { return b.warm }

// WarmSpec is Spec with a warm start, by the helper in a folder.
func (b *Built) WarmSpec(memory int64, helperDir string) sandbox.Spec {
	spec := b.Spec(memory)
	program := slices.IndexFunc(spec.Argv, func(word string) bool {
		return word == "-cp" || word == "-jar" || strings.HasPrefix(word, "{dir}")
	})
	spec.Warm = slices.Concat(spec.Argv[:program], b.warm.Run, spec.Argv[program:])
	spec.HelperDir, spec.Forks = helperDir, b.warm.Forks
	return spec
}

// Helper returns the folder of a helper, or why it cannot be used here. It may wait for a slot.
func (b *Builder) Helper(ctx context.Context, name string) (dir string, err error) {
	entry, err := b.Warmth.helpers.Get(name, func() (*cache.Entry, error) { return b.makeHelper(ctx, name) })
	if err != nil {
		return "", err
	}
	return entry.Dir, nil
}

func (b *Builder) makeHelper(ctx context.Context, name string) (*cache.Entry, error) {
	if level, _ := b.Pool.Level(); level == sandbox.None {
		return nil, errors.New("nothing is warm without a sandbox")
	}
	folder, _ := fs.Sub(helpers, path.Join("helpers", name)) // the name is valid
	unit := &Unit{Language: BuiltIn()[name], Files: map[string][]byte{}, Own: true}
	err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			unit.Sources = append(unit.Sources, file)
			unit.Files[file], err = fs.ReadFile(folder, file)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if unit.Language.Driver != driverJava {
		return b.Cache.Make(cache.Key("helper", unit.Files), func(dir string) (string, error) {
			return "", errors.Join(os.CopyFS(dir, folder), publish(dir))
		})
	}
	recipe, err := b.Plan(ctx, nil, unit, nil, false)
	if err != nil {
		return nil, err
	}
	recipe.warm = Warm{} // or it would wait for itself
	built, err := b.Build(ctx, recipe)
	if err == nil && built.Failure != "" {
		err = errors.New(built.Failure)
	}
	return built.Entry, err
}
