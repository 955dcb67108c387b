def explorer_data(folder):
    return {}
