package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/resource"

	"toporoute.io/toporoute/internal/plugin/words"
)

// maxWrapping is how many folders may lie above a dump's own: one from unpacking, and one of must-gather's.
const maxWrapping = 2

// Layouts knows the folders that tools dump a cluster into.
type Layouts interface {
	// Files lists a dump's files, without their text. It is false for a folder that is no dump.
	Files(folder string) ([]File, bool)
	// AreOne reports whether several dumps are parts of one.
	AreOne(folders []string) bool
}

// Part is what a dump's layout says of one of its files.
type Part struct {
	Layout, Namespace string
	Kind              metav1.TypeMeta
	// Errors means that the file tells why the kind could not be read.
	Errors bool
}

// lister finds the files that a path stands for.
type lister struct {
	recursive bool
	// layouts is nil if no folder is to be taken for a dump.
	layouts Layouts
	// dumps is the folders that were taken for dumps.
	dumps []string
}

// list returns the files without their text.
func (l lister) list(path string) ([]File, error) {
	if strings.HasPrefix(path, "http://") || strings.HasPrefix(path, "https://") {
		return nil, fmt.Errorf("%s: URLs are not read: download the file, or pipe it to -f -", path)
	}
	if info, err := os.Stat(path); path == Stdin || err != nil || !info.IsDir() {
		return []File{{Name: path}}, nil //nolint:nilerr // Reading it reports the error.
	}
	files, err := l.folder(path)
	if err == nil && len(files) == 0 && l.layouts != nil {
		files, err = l.wrapped(path, maxWrapping)
	}
	switch {
	case err != nil:
		return nil, err
	case len(files) == 0:
		return nil, fmt.Errorf("%s: the folder has no .yaml, .yml or .json file (-R also reads the folders inside it)", path)
	case len(l.dumps) > 1 && !l.layouts.AreOne(l.dumps):
		return nil, fmt.Errorf("%s: the folder holds several dumps (%s): name one", path, words.Some(l.dumps, 3))
	}
	return files, nil
}

func (l *lister) folder(path string) (files []File, err error) {
	entries, err := visibleEntries(path)
	if err != nil {
		return nil, err
	}
	where := inFolder
	if l.layouts != nil {
		if dumped, isDump := l.layouts.Files(path); isDump {
			files, where, l.dumps = dumped, besideDump, append(l.dumps, path)
		}
	}
	dumped := len(files)
	for _, entry := range entries {
		switch name := filepath.Join(path, entry.Name()); {
		case entry.IsDir() && l.recursive && where == inFolder:
			inside, err := l.folder(name)
			if err != nil {
				return nil, err
			}
			files = append(files, inside...)
		case entry.IsDir(), !slices.Contains(resource.FileExtensions, strings.ToLower(filepath.Ext(name))):
		case !slices.ContainsFunc(files[:dumped], func(f File) bool { return f.Name == name }):
			files = append(files, File{Name: name, origin: where})
		}
	}
	return files, nil
}

// wrapped lists the dumps that lie a few folders down.
func (l *lister) wrapped(path string, depth int) (files []File, err error) {
	entries, err := visibleEntries(path)
	for _, entry := range entries {
		var inside []File
		if !entry.IsDir() {
			continue
		}
		name := filepath.Join(path, entry.Name())
		if _, isDump := l.layouts.Files(name); isDump {
			inside, err = l.folder(name)
		} else if depth > 1 {
			inside, err = l.wrapped(name, depth-1)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, inside...)
	}
	return files, err
}

func visibleEntries(folder string) ([]os.DirEntry, error) {
	entries, err := os.ReadDir(folder)
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }), err
}
