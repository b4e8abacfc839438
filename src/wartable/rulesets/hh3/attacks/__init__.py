"""What is the same for every attack: Hit Tests, Wound Tests, saves and Damage."""
