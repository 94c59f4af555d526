"""The Today post: a server's daily as it goes, in one message that edits itself."""
