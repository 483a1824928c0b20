package render

import (
	"strings"
	"testing"
)

func TestTablesAlignAndProseWraps(t *testing.T) {
	page := &Page{width: 12}
	page.Table("llr", []Row{{Bold.Of("a title that runs on")}, {Plain.Of("é"), nil, Good.Of("100")}, {Plain.Of("abc"), nil, Plain.Of("1")}})
	page.Gap()
	page.Gap()
	page.Prose(Plain.Of("! "), Plain.Of("one two "), Bad.Of("three"), Plain.Of(" four"))
	var out strings.Builder
	if err := page.Print(&out); err != nil || out.String() != "a title that runs on\né    100\nabc    1\n\n! one two\n  three four\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
