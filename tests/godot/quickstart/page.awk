# Writes the blocks of the quickstart into `folder`, each under the name in the comment above it.
# A second block for a script is added to its end. The block with no name is the scene's tree.

/^<!-- .* -->$/ { name = $2 }

/^```/ {
  inside = !inside
  if (!inside) name = ""
  next
}

inside { print > (folder "/" (name == "" ? "tree.txt" : name)) }
