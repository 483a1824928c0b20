package outcome

import (
	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/screen"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
)

// NotesOf lists all that an assessment has to tell.
func NotesOf(assessment routing.Assessment) policy.Notes {
	if assessment.Inexact == nil {
		return assessment.Notes
	}
	return append(policy.Notes{*assessment.Inexact}, assessment.Notes...)
}

// NodesLacking names the nodes whose value of key is missing or empty.
func NodesLacking(nodes *topology.Index, key string) []string {
	var names []string
	column := nodes.Domains(key)
	for id, node := range nodes.Nodes() {
		if column.Of(topology.NodeID(id)) == topology.NoDomain {
			names = append(names, node.Name)
		}
	}
	return names
}

// ShowNotes adds notes to a page, after indent.
func ShowNotes(page *screen.Page, indent string, notes policy.Notes) {
	for _, note := range notes {
		style := screen.Warn
		if note.Reason == v1alpha1.ReasonOverloadLimitUnmet || note.Reason == v1alpha1.ReasonNameTaken {
			style = screen.Bad
		}
		page.Prose(style.Of(indent+"! "), style.Sprintf("%s: ", note.Reason), screen.Plain.Of(note.Message))
	}
}
