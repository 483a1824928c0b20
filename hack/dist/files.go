package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// add records a file of the release, and returns its path.
func (r *release) add(name string) string {
	r.files = append(r.files, name)
	path := filepath.Join(r.out, name)
	fmt.Println(path)
	return path
}

// writeChecksums writes the format that `sha256sum --check` reads.
func (r *release) writeChecksums(context.Context) error {
	var sums []byte
	for _, file := range slices.Sorted(slices.Values(r.files)) {
		content, err := os.ReadFile(filepath.Join(r.out, file))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), file)
	}
	return os.WriteFile(r.add("checksums.txt"), sums, 0o644)
}
