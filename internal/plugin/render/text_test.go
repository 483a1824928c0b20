package render

import (
	"strings"
	"testing"
)

func TestTablesAlignAndProseWraps(t *testing.T) {
	var out strings.Builder
	page := &Page{out: &out, width: 12}
	page.Table("llr", []Row{{Bold.Of("a title that runs on")}, {Plain.Of("é"), nil, Good.Of("100")}, {Plain.Of("abc"), nil, Plain.Of("1")}})
	page.Gap()
	page.Gap()
	page.Prose(Plain.Of("! "), Plain.Of("one two "), Bad.Of("three"), Plain.Of(" four"))
	if err := page.Print(); err != nil || out.String() != "a title that runs on\né    100\nabc    1\n\n! one two\n  three four\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
