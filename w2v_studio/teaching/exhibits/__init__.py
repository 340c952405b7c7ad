"""What a lesson can show. Each kind is a function of a lab and of the keys of its `[[pages.show]]` table."""
