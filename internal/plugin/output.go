package plugin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/internal/plugin/render"
	"toporoute.io/toporoute/internal/plugin/words"
)

// format is the value of -o. The zero format is text for people.
type format string

const (
	formatJSON format = "json"
	formatYAML format = "yaml"
	formatHTML format = "html"
)

func (f *format) String() string { return string(*f) }

func (f *format) Type() string { return "format" }

func (f *format) Set(value string) error {
	if *f = format(value); *f != formatJSON && *f != formatYAML {
		return errors.New("write json or yaml")
	}
	return nil
}

func (f *format) addFlag(cmd *cobra.Command) {
	cmd.Flags().VarP(f, "output", "o", "Print json or yaml")
	complete(cmd, "output", cobra.FixedCompletions([]string{string(formatJSON), string(formatYAML)}, cobra.ShellCompDirectiveNoFileComp))
}

// pageFormat is a format that may also be HTML.
type pageFormat struct{ format }

func (f *pageFormat) Set(value string) error {
	if f.format.Set(value) != nil && f.format != formatHTML {
		return errors.New("write json, yaml or html")
	}
	return nil
}

func (f *pageFormat) addFlag(cmd *cobra.Command) {
	cmd.Flags().VarP(f, "output", "o", "Print json, yaml or html")
	complete(cmd, "output", cobra.FixedCompletions([]string{string(formatJSON), string(formatYAML), string(formatHTML)}, cobra.ShellCompDirectiveNoFileComp))
}

// emit prints a report as data, or else as the page that fill makes.
func emit[T any](s *session, f format, report *T, fill func(*render.Page, *T)) error {
	if f == "" {
		return s.show(s.Out, func(page *render.Page) { fill(page, report) })
	}
	return encode(s, f, report)
}

func (s *session) show(out io.Writer, fill func(*render.Page)) error {
	s.progress.Stop()
	page := render.NewPage(out)
	fill(page)
	return page.Print(out)
}

func encode[T any](s *session, f format, report *T) error {
	s.progress.Stop()
	data, err := toJSON(report, "")
	if err == nil && f == formatYAML {
		data, err = toYAML(data)
	}
	if err == nil {
		_, err = s.Out.Write(data)
	}
	return err
}

const indent = "    "

// toJSON puts margin before each line but the first.
func toJSON[T any](value T, margin string) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetIndent(margin, indent)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return escapeControls(buffer.Bytes()), err
}

// listWriter prints a Kubernetes List item by item, since to convert one whole takes thirty times its size.
type listWriter struct {
	out    io.Writer
	format format
	count  int
	err    error
}

const (
	jsonListStart = "{\n" + indent + `"kind": "List",` + "\n" + indent + `"apiVersion": "v1",` + "\n" + indent + `"items": [`
	yamlListStart = "apiVersion: v1\nitems:"
)

func (w *listWriter) add(item metav1.Object) {
	data, err := toJSON(item, indent+indent)
	data = bytes.TrimSpace(data)
	start, separator := jsonListStart+"\n"+indent+indent, ",\n"+indent+indent
	if w.format == formatYAML && err == nil {
		start, separator = yamlListStart+"\n", ""
		if converted, failed := toYAML(slices.Concat([]byte("["), data, []byte("]"))); bytes.HasPrefix(converted, []byte("-")) {
			data, err = converted, failed
		} else {
			data, err = fmt.Appendf(nil, "- %s\n", data), failed
		}
	}
	if w.count++; w.count == 1 {
		separator = start
	}
	if w.err = cmp.Or(w.err, err); w.err == nil {
		_, w.err = fmt.Fprintf(w.out, "%s%s", separator, data)
	}
}

func (w *listWriter) close() error {
	end := "\n" + indent + "]\n}\n"
	switch {
	case w.format == formatYAML && w.count == 0:
		end = yamlListStart + " []\nkind: List\n"
	case w.format == formatYAML:
		end = "kind: List\n"
	case w.count == 0:
		end = jsonListStart + "]\n}\n"
	}
	if w.err == nil {
		_, w.err = io.WriteString(w.out, end)
	}
	return w.err
}

// toYAML keeps the JSON, which is YAML too, if converting it would unescape a control character.
func toYAML(data []byte) ([]byte, error) {
	converted, err := yaml.JSONToYAML(data)
	if bytes.ContainsFunc(converted, func(r rune) bool { return r != '\n' && words.IsControl(r) }) {
		return data, err
	}
	return converted, err
}

// escapeControls escapes the control characters that JSON allows in strings.
func escapeControls(data []byte) []byte {
	escaped := make([]byte, 0, len(data))
	for {
		i := bytes.IndexFunc(data, func(r rune) bool { return r > '~' && words.IsControl(r) })
		if i < 0 {
			return append(escaped, data...)
		}
		r, size := utf8.DecodeRune(data[i:])
		escaped, data = fmt.Appendf(append(escaped, data[:i]...), `\u%04x`, r), data[i+size:]
	}
}
