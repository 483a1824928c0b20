// Package manifest reads Kubernetes objects from YAML and JSON files, within stated limits.
//
// It decodes with the libraries that kubectl uses, but not through resource.Builder, which has no limits
// and does not say where in a file a document is.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/cli-runtime/pkg/resource"
)

// File is the text of one file, in UTF-8 with no byte-order mark.
type File struct {
	Name string
	Text []byte
	// Converted is whether Text differs from the bytes that were read.
	Converted bool
}

// IsEmpty reports whether a file holds only white space.
func (f File) IsEmpty() bool { return len(bytes.TrimLeft(f.Text, whiteSpace)) == 0 }

// Stdin is the path that stands for standard input.
const Stdin = "-"

// NameOf returns what messages call a path.
func NameOf(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// Read reads files, the .yaml, .yml and .json files of folders, and Stdin.
func Read(paths []string, recursive bool, stdin io.Reader) ([]File, error) {
	var files []File
	remaining := int64(MaxInput)
	for _, path := range paths {
		names, err := listFiles(path, recursive)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			raw, err := readBytes(name, stdin, remaining)
			var text []byte
			if err == nil {
				text, err = toText(raw)
			}
			if pathErr, is := errors.AsType[*fs.PathError](err); is {
				err = pathErr.Err
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", NameOf(name), err)
			}
			remaining -= int64(len(raw))
			text = normalizeLines(text)
			files = append(files, File{Name: NameOf(name), Text: text, Converted: !bytes.Equal(raw, text)})
		}
	}
	return files, nil
}

func listFiles(path string, recursive bool) ([]string, error) {
	if strings.HasPrefix(path, "http://") || strings.HasPrefix(path, "https://") {
		return nil, fmt.Errorf("%s: URLs are not read: download the file, or pipe it to -f -", path)
	}
	if info, err := os.Stat(path); path == Stdin || err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // Reading it reports the error.
	}
	var names []string
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (hidden || !recursive):
			return fs.SkipDir
		case !entry.IsDir() && !hidden && slices.Contains(resource.FileExtensions, strings.ToLower(filepath.Ext(name))):
			names = append(names, filepath.Join(path, name))
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(names) == 0:
		return nil, fmt.Errorf("%s: the folder has no .yaml, .yml or .json file (-R also reads the folders inside it)", path)
	}
	return names, nil
}

func readBytes(name string, from io.Reader, limit int64) ([]byte, error) {
	if name != Stdin {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		switch info, err := file.Stat(); {
		case err == nil && info.Size() > limit:
			return nil, errTooLarge
		case err == nil && info.Size() > 0 && info.Mode().IsRegular():
			return os.ReadFile(name) // Knowing the size, it needs half the memory of io.ReadAll.
		}
		from = file
	}
	raw, err := io.ReadAll(io.LimitReader(from, limit+1))
	if int64(len(raw)) > limit {
		return nil, errTooLarge
	}
	return raw, err
}

// toText decodes UTF-8, or UTF-16 that has a byte-order mark. Bad UTF-8 is passed on for Documents to refuse:
// kubectl replaces it, but migrate would write the replacements out.
func toText(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return text, err
}
