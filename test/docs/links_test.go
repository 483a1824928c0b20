// Package docs checks that whatever points into the manual finds its page and heading.
package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	fenced     = regexp.MustCompile("(?ms)^```.*?^```")
	link       = regexp.MustCompile(`\]\(([^):]+)\)`) // A URL has a colon.
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^a-z0-9_ -]`)
	pathInCode = regexp.MustCompile(`(?:^|[^\w/]|\.\./)(docs/[\w/-]+\.\w+(?:#[\w-]+)?)`)
)

func TestEveryLinkResolves(t *testing.T) {
	repository := os.DirFS("../..")
	links := linksIn(t, repository)
	for _, l := range links {
		if !l.resolves(repository) {
			t.Errorf("%s points to %s, which does not exist", l.from, l.to)
		}
	}
	for _, from := range []string{"README.md", "Makefile"} {
		if !slices.ContainsFunc(links, func(l reference) bool { return l.from == from }) {
			t.Errorf("found no link in %s", from)
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	repository := os.DirFS("../..")
	links := linksIn(t, repository)
	for _, file := range filesIn(t, repository) {
		if strings.HasPrefix(file, "docs/") && path.Ext(file) == ".md" && !slices.Contains(links, reference{"README.md", file}) {
			t.Errorf("README.md does not link to %s", file)
		}
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	repository := fstest.MapFS{
		"docs/a.md": {Data: []byte("# The `cap` of 8\n```\n# Comment\n```\n[1](#the-cap-of-8) [2](#comment) [3](b.md) [4](../Makefile) [5](https://example.com)")},
		"Makefile":  {Data: []byte("# docs/a.md#the-cap-of-8, docs/c.md and https://example.com/docs/d.md")},
	}
	broken := slices.DeleteFunc(linksIn(t, repository), func(l reference) bool { return l.resolves(repository) })
	if want := []reference{{"Makefile", "docs/c.md"}, {"docs/a.md", "docs/a.md#comment"}, {"docs/a.md", "docs/b.md"}}; !slices.Equal(broken, want) {
		t.Errorf("broken links are %v, want %v", broken, want)
	}
}

// reference leads from a file to a path with an optional #anchor. Both paths start at the repository's root.
type reference struct{ from, to string }

func (l reference) resolves(repository fs.FS) bool {
	file, anchor, hasAnchor := strings.Cut(l.to, "#")
	if _, err := fs.Stat(repository, file); err != nil || !hasAnchor {
		return err == nil
	}
	page, err := fs.ReadFile(repository, file)
	return err == nil && slices.ContainsFunc(heading.FindAllStringSubmatch(fenced.ReplaceAllString(string(page), ""), -1), func(title []string) bool {
		return anchor == strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
	})
}

// linksIn returns the relative links of Markdown files, and the paths under docs that other files name.
func linksIn(t *testing.T, repository fs.FS) []reference {
	t.Helper()
	var links []reference
	for _, file := range filesIn(t, repository) {
		text, err := fs.ReadFile(repository, file)
		if err != nil {
			t.Fatal(err)
		}
		if path.Ext(file) != ".md" {
			for _, match := range pathInCode.FindAllSubmatch(text, -1) {
				links = append(links, reference{file, string(match[1])})
			}
			continue
		}
		for _, match := range link.FindAllStringSubmatch(fenced.ReplaceAllString(string(text), ""), -1) {
			to := match[1]
			if to[0] == '#' {
				to = path.Base(file) + to
			}
			links = append(links, reference{file, path.Join(path.Dir(file), to)})
		}
	}
	return links
}

// filesIn leaves out what is built, and this package with its broken examples.
func filesIn(t *testing.T, repository fs.FS) []string {
	t.Helper()
	var files []string
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "bin", "dist", "test/docs"}, name):
			return fs.SkipDir
		case entry.Type().IsRegular():
			files = append(files, name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
