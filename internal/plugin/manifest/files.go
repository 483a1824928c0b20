// Package manifest reads Kubernetes objects from files, however they were saved, within stated limits.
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
)

// The limits on input. A dump of 5,000 nodes is well inside them.
const (
	// MaxInput bounds all the files of one command together.
	MaxInput = 512 << 20
	// MaxDocument bounds the YAML that is parsed in one piece: a document, or an item of a List as kubectl writes it.
	MaxDocument = 16 << 20
	// MaxDepth bounds nesting.
	MaxDepth = 100
	// MaxExpansion bounds what YAML aliases may add to one file.
	MaxExpansion = 16 << 20
)

var (
	errTooLarge  = fmt.Errorf("the input is larger than the limit of %d MiB", MaxInput>>20)
	errTooDeep   = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)
	errExpansion = fmt.Errorf("YAML aliases expand to more than the limit of %d MiB", MaxExpansion>>20)
)

// File is the text of one file, in UTF-8 with no byte-order mark.
type File struct {
	Name string
	Text []byte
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
	room := int64(MaxInput)
	for _, path := range paths {
		names, err := expand(path, recursive)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			raw, err := readOne(name, stdin, room)
			room -= int64(len(raw))
			if err == nil {
				raw, err = toUTF8(raw)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", NameOf(name), withoutPath(err))
			}
			files = append(files, File{Name: NameOf(name), Text: raw})
		}
	}
	return files, nil
}

func expand(path string, recursive bool) ([]string, error) {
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
		case !entry.IsDir() && !hidden && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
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

func readOne(name string, from io.Reader, room int64) ([]byte, error) {
	if name != Stdin {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.Size() > room {
			return nil, errTooLarge
		}
		from = file
	}
	// Chunks are joined only once the size is known to be allowed.
	var chunks [][]byte
	for size := int64(64 << 10); ; size = min(2*size, 8<<20) {
		chunk := make([]byte, size)
		n, err := io.ReadFull(from, chunk)
		if room -= int64(n); room < 0 {
			return nil, errTooLarge
		}
		chunks = append(chunks, chunk[:n])
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return bytes.Join(chunks, nil), nil
		}
		if err != nil {
			return nil, err
		}
	}
}

func withoutPath(err error) error {
	if pathErr, is := errors.AsType[*fs.PathError](err); is {
		return pathErr.Err
	}
	return err
}
