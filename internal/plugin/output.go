package plugin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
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

// formatFlag sets a format to one of those that a command prints.
type formatFlag struct {
	value   *format
	choices []string
}

func (f formatFlag) String() string { return string(*f.value) }

func (f formatFlag) Type() string { return "format" }

func (f formatFlag) Set(value string) error {
	if *f.value = format(value); !slices.Contains(f.choices, value) {
		return errors.New("write " + f.either())
	}
	return nil
}

func (f formatFlag) either() string {
	last := len(f.choices) - 1
	return strings.Join(f.choices[:last], ", ") + " or " + f.choices[last]
}

// addFlag takes any formats that the command has besides JSON and YAML.
func (f *format) addFlag(cmd *cobra.Command, more ...string) {
	flag := formatFlag{f, append([]string{string(formatJSON), string(formatYAML)}, more...)}
	cmd.Flags().VarP(flag, "output", "o", "Print "+flag.either())
	complete(cmd, "output", cobra.FixedCompletions(flag.choices, cobra.ShellCompDirectiveNoFileComp))
}

// emit prints a report as data, or else as the page that fill makes.
func emit[T any](s *session, f format, report *T, fill func(*render.Page, *T)) error {
	if f == "" {
		return s.show(s.Out, func(page *render.Page) { fill(page, report) })
	}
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

func (s *session) show(out io.Writer, fill func(*render.Page)) error {
	s.progress.Stop()
	page := render.NewPage(out)
	fill(page)
	return page.Print()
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
