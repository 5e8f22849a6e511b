package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/companion"
	"example.com/cpjudge/judge/internal/record"
)

func listenCommand(a *app) *cobra.Command {
	var port uint16
	var template string
	cmd := &cobra.Command{
		Use:   "listen",
		Short: "Receive problems from the Competitive Companion extension",
		Long: `Wait for the Competitive Companion browser extension to send a problem or a
whole contest, and add each, with its samples and limits, to the nearest
problems.toml, or to a new one here. A problem that is there already is left as
it is. Only this machine can connect, and web pages are refused.`,
		Example: `  judge listen
  judge listen --template ~/template.cpp
  judge listen --port 4243`,
		Args: arity(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ports := companion.Ports
			if cmd.Flags().Changed("port") {
				ports = []int{int(port)}
			}
			return a.listen(cmd.Context(), ports, template)
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 0, "port `N`; 0 picks any (default: one that the extension uses)")
	cmd.Flags().StringVar(&template, "template", "", "copy this `file` as the source of each problem")
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) listen(ctx context.Context, ports []int, template string) error {
	if _, err := os.ReadFile(template); template != "" && (err != nil || filepath.Ext(template) == "") {
		return errors.Join(errors.New("--template takes a source of yours, with its extension; judge show --template cpp > template.cpp starts one"), err)
	}
	root, err := nearestSet()
	if err != nil {
		return err
	}
	server, err := companion.Listen(ports)
	if err != nil {
		return fmt.Errorf("%w\nchoose another port with --port, and add it in the extension's options", err)
	}
	a.out.Notef("listening on 127.0.0.1:%d, saving to %s; Ctrl-C stops", server.Port, filepath.Join(root, "problems.toml"))
	return server.Serve(ctx, func(task companion.Task) {
		// The browser has been told that the problem arrived, so Ctrl-C waits for it.
		saved, err := companion.Save(context.WithoutCancel(ctx), task, root)
		if err == nil && template != "" {
			saved.Start(template)
		}
		if err == nil {
			a.out.Received(saved)
			err = a.printJSON(struct {
				record.Header
				companion.Saved
			}{record.Header{Schema: record.Schema}, saved})
		}
		if err != nil {
			a.out.Error(fmt.Errorf("%s: %w", task.Name, err))
		}
	}, func(err error) { a.out.Warnf("refused a request: %v", err) })
}
